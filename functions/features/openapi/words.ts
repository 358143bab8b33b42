// The prose that belongs to no one feature. The rest is in the routes' glossaries.
import type { Glossary, Route } from "../../core/http/route.ts";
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
  [
    "platform",
    "For a casino",
    "What a casino that keeps its players' money calls, in Hub88's protocol or SOFTSWISS's.",
  ],
  [
    "wallet",
    "Calls to a casino's wallet",
    "What Croupier sends to such a casino, which must answer all those of its protocol.",
  ],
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
  "Free rounds",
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

export const signatureScheme = ({
  header,
  description,
}: NonNullable<Route["signed"]>): { type: "apiKey"; in: "header"; name: string; description: string } => ({
  type: "apiKey",
  in: "header",
  name: header,
  description: `${description}, in \`${header}\`.`,
});

/** What several features or games have in common. */
const SHARED: Glossary = {
  names: { ProblemKind: "LimitKind", ProblemPeriod: "LimitPeriod" },
  parameters: {
    "/rounds/{id}": "The round's id",
    "header Idempotency-Key": "A new value for each command. A repeat with the same one gets the first answer again",
    "header If-None-Match": "The `ETag` of an earlier answer",
    "query cursor": "The `cursor` of the page before",
    "query limit": "The most items on a page",
    "query from": "The start of the period, included",
    "query to": "The end of the period, included",
  },
  fields: {
    cursor: "Send it to get the next page. Only null means the end: a page can be short or empty",
    owed: "What a casino's wallet has yet to confirm, oldest first. A round with nothing owed leaves it out",
    "Owed.type":
      "A `win` or a `refund` goes to the player, and a `voided-win` is taken back. " +
      "An `unplayed-bet` is returned if the casino took it",
    "Owed.status": "A `pending` transaction is sent again by itself. A `stuck` one waits for staff",
    clientSeed: "Text of the player's choice, which goes into the shuffle",
    nextCommitment: "The hash of the next round's server seed",
    "Fairness.commitment": "The hash of the server seed, fixed before the bet",
    "Fairness.serverSeed": "Null until the round has ended",
    commitment: "The commitment that the player saw. If the round would use another, nothing is staked",
    actions: "The commands that the caller may send now, funds permitting",
    deadline: "When the system acts, unless a player has",
    chips: "Amounts for a page to offer as chips",
  },
};

export async function glossaryOf(routes: readonly Route[]): Promise<Required<Glossary>> {
  const given = await Promise.all(routes.map(async (route) => (await route.glossary?.()) ?? {}));
  const all: Glossary[] = [SHARED, ...given];
  return {
    names: Object.assign({}, ...all.map(({ names }) => names)),
    parameters: Object.assign({}, ...all.map(({ parameters }) => parameters)),
    fields: Object.assign({}, ...all.map(({ fields }) => fields)),
    callbacks: all.flatMap(({ callbacks = [] }) => callbacks),
  };
}

/** Adds a description to the parameters and fields that have none. */
export function explain({ paths, components }: Document, glossary: Required<Glossary>): void {
  for (const [path, methods] of Object.entries(paths)) {
    for (const parameter of Object.values(methods).flatMap(({ parameters = [] }) => parameters)) {
      const inPath = Object.keys(glossary.parameters).find(
        (end) => end.endsWith(`{${parameter.name}}`) && path.includes(end),
      );
      const words = glossary.parameters[(parameter.in === "path" && inPath) || `${parameter.in} ${parameter.name}`];
      if (words) parameter.description ??= words;
    }
  }
  for (const [name, { properties = {} }] of Object.entries(components.schemas)) {
    for (const [field, schema] of Object.entries(properties)) {
      const words = glossary.fields[`${name}.${field}`] ?? glossary.fields[field];
      if (words) properties[field] = { description: words, ...schema };
    }
  }
}
