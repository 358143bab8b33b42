// The document's prose. It is here, and not beside the schemas, so that the play function does not load it.
import type { Document } from "./schema.ts";

export const INTRODUCTION = [
  "Croupier is a game server for casinos. To try it, post to `/v1/guests`, and send the `token` of the answer with the " +
    "player's routes, as `Authorization: Bearer <token>`.",
  "Money is an integer of minor units, so 150 in `EUR` is €1.50. Times are ISO 8601 in UTC. A card is its rank and " +
    "then its suit, as `As`, `Th` or `2c`.",
  "Send an `Idempotency-Key` with each command, and you can safely repeat one whose answer was lost. An error is a " +
    "`Problem` with a stable `code`, and a 4xx means that the command was not carried out. On AWS, the gateway itself " +
    "refuses a bad staff token or too many requests, with a body that has only `message`.",
  "A later release may add fields to answers and values to enums.",
].join("\n\n");

export const TAGS = [
  [
    "public",
    "For anyone",
    "These need no token. With `publicLog: false`, the log's checkpoint and tiles need a staff token.",
  ],
  ["player", "For a player", "What a game's page calls, with the token of a session on one wallet."],
  [
    "staff",
    "For staff",
    "What an operator's own systems and the back office call. Each route names the roles that may.",
  ],
  ["platform", "For a casino", "What a casino that keeps its players' money calls, in Hub88's supplier protocol."],
  ["wallet", "Calls to a casino's wallet", "What Croupier sends to such a casino, which must answer all four."],
  ["webhook", "Webhooks", "What Croupier sends to a system that follows play, such as a CRM."],
].map(([name = "", displayName, description]) => ({ name, "x-displayName": displayName, description }));

/** In the order of reading. Any other topic follows them. */
export const TOPICS = [
  "Getting started",
  "Wallet",
  "Texas Hold'em Bonus",
  "Deuces Wild",
  "Sessions and money",
  "Rounds",
  "Shared tables",
  "Player protection",
  "Switching games off",
  "Reports and exports",
  "Casinos",
  "The feed and webhooks",
  "The transparency log",
];

const BEARER = { type: "http", scheme: "bearer", bearerFormat: "JWT" } as const;

export const SECURITY_SCHEMES = {
  sessionToken: {
    ...BEARER,
    description:
      "A player's token in `Authorization: Bearer`. It comes from `POST /v1/guests`, `POST /v1/admin/sessions` or a casino's launch.",
  },
  staffToken: {
    ...BEARER,
    description:
      "A staff token in `Authorization: Bearer`. It comes from the operator's OpenID Connect issuer, or locally from `croupier token`.",
  },
  webhookSignature: {
    type: "apiKey",
    in: "header",
    name: "webhook-signature",
    description:
      "The HMAC-SHA256 of `<id>.<timestamp>.<body>` under the endpoint's secret, in base64, in `webhook-signature`.",
  },
} as const;

export const signatureScheme = (name: string): { type: "apiKey"; in: "header"; name: string; description: string } => ({
  type: "apiKey",
  in: "header",
  name,
  description: `The sender's RSA-SHA256 signature (PKCS #1 v1.5) of the body's exact bytes, in base64, in \`${name}\`.`,
});

const IN_QUERY = "If it has `?`, `#` or `%`, write `-` here and give it in the query, under the same name";

/** By where a parameter goes and its name, or, to be more exact, by the part of the path that ends with it. */
const PARAMETERS: Readonly<Record<string, string>> = {
  "/holdem/tables/{id}": "A shared table's id, or `heads-up` for the player's own table, which needs no `join`",
  "/admin/tables/{id}": "The table's id",
  "/rounds/{id}": "The round's id",
  "/transactions/{id}": "The transaction's id",
  "/exports/{id}": "The export's id",
  "/platforms/{name}": "The casino's name under `platforms` in the config",
  "/webhooks/{name}": "The endpoint's name under `webhooks` in the config",
  "/players/{playerId}": `The operator's id for the player. ${IN_QUERY}`,
  "/references/{reference}": `The reference that the transfer was sent with. ${IN_QUERY}`,
  "/tile/{path}": "Its slashes must be sent as they are, and not as `%2F`",
  "header Idempotency-Key": "A new value for each command. A repeat with the same one gets the first answer again",
  "header If-None-Match": "The `ETag` of an earlier answer",
  "query cursor": "The `cursor` of the page before",
  "query after": "The `after` of the page before. Without it, the feed starts at its beginning",
  "query limit": "The most items on a page",
  "query from": "The start of the period, included",
  "query to": "The end of the period, included",
  "query origin": "The checkpoint's first line. It lets a tile be cached after a restore",
};

/** By a field's name where it means the same everywhere, and else as `Schema.field`. */
const FIELDS: Readonly<Record<string, string>> = {
  cursor: "Send it to get the next page. Only null means the end: a page can be short or empty",
  meter: "Money that has been put into the Deuces Wild machine",
  "Wallet.balance": "Money that is free to bet or withdraw. With a `platform`, its last word, or null if there is none",
  "Wallet.balanceAt": "When the casino named this balance, if that is known",
  "Wallet.unanswered": "The casino gave no balance when it was called just now, so `balance` may be out of date",
  "LedgerEntry.balance": "After the entry. Null where a casino keeps the money",
  "Machine.meter": "What the machine plays from. For a casino's player it is the wallet's `balance`, which can be null",
  owed: "What a casino's wallet has yet to confirm, oldest first. A round with nothing owed leaves it out",
  "Owed.type":
    "A `win` or a `refund` goes to the player, and a `voided-win` is taken back. " +
    "An `unplayed-bet` is returned if the casino took it",
  "Owed.status": "A `pending` transaction is sent again by itself. A `stuck` one waits for staff",
  "Wallet.inPlay": "Stakes in unfinished rounds",
  clientSeed: "Text of the player's choice, which goes into the shuffle",
  nextCommitment: "The hash of the next round's server seed. Null before first use",
  "Fairness.commitment": "The hash of the server seed, fixed before the bet",
  "Fairness.serverSeed": "Null until the round has ended",
  commitment: "The commitment that the player saw. If the round would use another, nothing is staked",
  actions: "The commands that the caller may send now, funds permitting",
  deadline: "When the system acts, unless a player has",
  toAct: "The seat whose turn it is",
  awaited: "The seats of the last round's players that the deal still waits for",
  chips: "Amounts for a page to offer as chips",
  lastBet: "What `sameBet` would place for the caller",
  "Table.limits": "Those of the next round. An open round has its own",
  "Table.idleAt": "When the caller's seat is freed, unless it has a bet then",
  "Machine.idleAt": "When the meter goes back to the balance, unless the machine is used",
  credits: "The whole coins on the meter",
  positions: "All the cards to hold, by their places from 0 to 4",
  "PlaceAnteRequest.ante": "The new total. An amount under the table's minimum is raised to it",
  "PlaceAnteRequest.bonus": "The new total of the side bet. Without it there is none",
  "StreetRequest.street": "The street that the player is deciding, so that a double click cannot act on the next",
  "CoinsOutRequest.amount": "Without it, the whole meter",
  "DepositRequest.reference": "Your id for the transfer. A repeat books nothing, and answers with the first entry",
  "WithdrawRequest.all": "In place of `amount`: the whole balance",
  launchUrl: "Opens the game's page in this session",
  operator_id: "The platform's `operatorId` in the config",
  "LaunchRequest.token": "Your token for the session, of 10 to 255 characters, which comes back in each wallet call",
  "LaunchRequest.user": "Your id for the player",
};

/** Adds a description to the parameters and fields that have none. */
export function explain({ paths, components }: Document): void {
  for (const [path, methods] of Object.entries(paths)) {
    for (const parameter of Object.values(methods).flatMap(({ parameters = [] }) => parameters)) {
      const inPath = Object.keys(PARAMETERS).find((end) => end.endsWith(`{${parameter.name}}`) && path.includes(end));
      const words = PARAMETERS[(parameter.in === "path" && inPath) || `${parameter.in} ${parameter.name}`];
      if (words) parameter.description ??= words;
    }
  }
  for (const [name, { properties = {} }] of Object.entries(components.schemas)) {
    for (const [field, schema] of Object.entries(properties)) {
      const words = FIELDS[`${name}.${field}`] ?? FIELDS[field];
      if (words) properties[field] = { description: words, ...schema };
    }
  }
}
