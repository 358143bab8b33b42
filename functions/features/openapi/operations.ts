// What the document says of a route beyond its definition. A route that is not here is still described, under
// "Other", with names made from its operation id.
import type { RefusalCode } from "../../../domain/refusal.ts";
import type { Route } from "../../core/http/route.ts";

export interface Notes {
  /** The class names of its body and its answer. A shape that several routes share is named at one of them. */
  body?: string;
  answer?: string;
  /** Beyond those that follow from its method, path and token. */
  refuses?: readonly RefusalCode[];
  /** What it answers in place of JSON, or with `csv` beside it. */
  media?: "text" | "bytes" | "csv";
}

const ADMISSION = ["currency-mismatch", "limit-reached", "excluded", "suspended"] as const;
/** A casino's wallet can answer any stake with a limit of its own. */
const STAKE = ["insufficient-funds", "limit-reached", "platform-wallet"] as const;
const OPENING = [...ADMISSION, ...STAKE, "game-disabled", "round-in-progress", "too-fast"] as const;
const SEATED = ["not-seated", "currency-mismatch"] as const;
const ANTE = [...OPENING, ...SEATED, "table-closed", "wrong-phase", "above-maximum", "too-many-changes"] as const;
const IN_TIME = ["wrong-phase", "timed-out"] as const;
const DECISION = [...IN_TIME, "not-seated", "not-your-turn"] as const;
const TRANSFER = ["platform-wallet", "reference-reused"] as const;
const WALLET = "/admin/players/{playerId}/wallets/{currency}";

/** By topic, in the order of reading. Paths are under `/v1`. */
const TOPICS: Readonly<Record<string, Readonly<Record<string, Notes>>>> = {
  "Getting started": {
    "POST /guests": { body: "EmptyRequest", answer: "GuestSession", refuses: ["forbidden", "rate-limited"] },
    "GET /games": { answer: "Catalogue" },
    "GET /watch": { answer: "WatchAddress" },
    "GET /health": { answer: "Health" },
    "GET /ready": {},
    "GET /openapi.json": {},
  },
  Wallet: {
    "GET /wallet": { answer: "WalletAnswer" },
    "GET /wallet/ledger": { answer: "LedgerPage" },
    "GET /wallet/statement": { answer: "StatementAnswer" },
  },
  "Texas Hold'em Bonus": {
    "GET /holdem/tables": { answer: "TablePage" },
    "GET /holdem/tables/{id}": { answer: "TableWithRounds", refuses: ["currency-mismatch"] },
    "POST /holdem/tables/{id}/join": {
      body: "JoinRequest",
      answer: "HoldemAnswer",
      refuses: ["already-seated", "seat-taken", "table-full", "table-closed", "currency-mismatch", "rate-limited"],
    },
    "POST /holdem/tables/{id}/leave": { refuses: SEATED },
    "POST /holdem/tables/{id}/placeAnte": { body: "PlaceAnteRequest", refuses: [...ANTE, "commitment-changed"] },
    "POST /holdem/tables/{id}/removeBet": { refuses: [...SEATED, ...IN_TIME, "no-bet"] },
    "POST /holdem/tables/{id}/doubleBet": { refuses: [...ANTE, "no-bet"] },
    "POST /holdem/tables/{id}/sameBet": {
      body: "SameBetRequest",
      refuses: [...ANTE, "no-previous-bet", "commitment-changed"],
    },
    "POST /holdem/tables/{id}/rebet": {
      body: "RebetRequest",
      refuses: [...ANTE, "no-previous-bet", "commitment-changed"],
    },
    "POST /holdem/rounds/{id}/deal": {
      body: "HoldemDealRequest",
      refuses: [...IN_TIME, "not-seated", "no-bet", "too-fast"],
    },
    "POST /holdem/rounds/{id}/bet": { body: "StreetRequest", refuses: [...DECISION, ...STAKE] },
    "POST /holdem/rounds/{id}/check": { refuses: DECISION },
    "POST /holdem/rounds/{id}/fold": { refuses: DECISION },
  },
  "Deuces Wild": {
    "GET /deuces-wild/machine": { answer: "MachineWithRounds" },
    "POST /deuces-wild/machine/insertCoins": {
      body: "InsertCoinsRequest",
      answer: "DeucesWildAnswer",
      refuses: ["insufficient-funds"],
    },
    "POST /deuces-wild/machine/setCoinValue": { body: "SetCoinValueRequest", refuses: ["round-in-progress"] },
    "POST /deuces-wild/machine/betOne": { refuses: ["round-in-progress"] },
    "POST /deuces-wild/machine/betMax": { refuses: ["round-in-progress"] },
    "POST /deuces-wild/machine/coinsOut": { body: "CoinsOutRequest", refuses: ["insufficient-funds"] },
    "POST /deuces-wild/machine/deal": { body: "DeucesWildDealRequest", refuses: [...OPENING, "commitment-changed"] },
    "POST /deuces-wild/rounds/{id}/hold": { body: "HoldRequest", refuses: [...IN_TIME, "too-many-changes"] },
    "POST /deuces-wild/rounds/{id}/draw": { body: "DrawRequest", refuses: IN_TIME },
  },
  "Sessions and money": {
    "GET /admin/me": { answer: "StaffMember" },
    "POST /admin/sessions": {
      body: "SessionRequest",
      answer: "Session",
      refuses: ["currency-mismatch", "platform-wallet"],
    },
    "GET /admin/players/{playerId}": {},
    [`GET ${WALLET}`]: { answer: "StaffWalletAnswer" },
    [`POST ${WALLET}/deposit`]: {
      body: "DepositRequest",
      answer: "TransferAnswer",
      refuses: [...TRANSFER, ...ADMISSION, "above-maximum"],
    },
    [`POST ${WALLET}/withdraw`]: { body: "WithdrawRequest", refuses: [...TRANSFER, "insufficient-funds"] },
    [`POST ${WALLET}/adjust`]: { body: "AdjustRequest", refuses: [...TRANSFER, "insufficient-funds", "above-maximum"] },
    [`POST ${WALLET}/closeSessions`]: { body: "CloseSessionsRequest" },
    [`GET ${WALLET}/references/{reference}`]: { answer: "LedgerEntryAnswer" },
    [`GET ${WALLET}/ledger`]: {},
    [`GET ${WALLET}/statement`]: {},
  },
  Rounds: {
    "GET /rounds": { answer: "RoundPage" },
    "GET /rounds/{id}": { answer: "RoundAnswer" },
    "GET /rounds/{id}/advice": { answer: "Advice", refuses: ["wrong-phase", "not-seated"] },
    "GET /rounds/{id}/evidence": { refuses: ["wrong-phase"] },
    "GET /admin/rounds": { answer: "ListedRoundPage" },
    "GET /admin/players/{playerId}/rounds": { answer: "PlayerRoundPage" },
    "GET /admin/rounds/{id}": {},
    "GET /admin/rounds/{id}/evidence": { refuses: ["wrong-phase"] },
    "POST /admin/rounds/{id}/void": {
      body: "VoidRequest",
      refuses: ["already-voided", "wrong-phase", "round-changed"],
    },
  },
  "Shared tables": {
    "POST /admin/tables": { body: "OpenTableRequest", answer: "TableAnswer" },
    "GET /admin/tables": {},
    "GET /admin/tables/{id}": {},
    "POST /admin/tables/{id}/change": { body: "ChangeTableRequest", refuses: ["table-closed"] },
    "POST /admin/tables/{id}/close": { body: "ReasonRequest", refuses: ["table-closed"] },
  },
  "Player protection": {
    "GET /protection": { answer: "ProtectionWithRealityCheck" },
    "POST /protection/setLimit": { body: "SetLimitRequest", answer: "ProtectionAnswer", refuses: ["platform-wallet"] },
    "POST /protection/exclude": { body: "ExcludeRequest" },
    "GET /admin/players/{playerId}/protection": {},
    "POST /admin/players/{playerId}/setLimit": {
      body: "StaffSetLimitRequest",
      answer: "StaffProtectionAnswer",
      refuses: ["platform-wallet"],
    },
    "POST /admin/players/{playerId}/exclude": { body: "StaffExcludeRequest" },
    "POST /admin/players/{playerId}/suspend": { body: "SuspensionRequest" },
    "POST /admin/players/{playerId}/reinstate": {},
  },
  "Switching games off": {
    "GET /admin/games": { answer: "Switches" },
    "POST /admin/games/{game}/disable": {},
    "POST /admin/games/{game}/enable": {},
    "POST /admin/play/disable": {},
    "POST /admin/play/enable": {},
  },
  "Reports and exports": {
    "GET /admin/reports/daily": { media: "csv" },
    "GET /admin/reports/games": { media: "csv" },
    "GET /admin/reports/rtp": { media: "csv" },
    "GET /admin/significant-events": { answer: "SignificantEventPage" },
    "POST /admin/exports": { body: "ExportRequest" },
    "GET /admin/exports": { answer: "ExportPage" },
    "GET /admin/exports/{id}": {},
    "GET /admin/exports/public-key": { answer: "ExportKey" },
    "GET /admin/software": {},
    "POST /admin/software/check": {},
  },
  Casinos: {
    "GET /platforms/{name}/public-key": { answer: "PlatformKeys" },
    "POST /platforms/{name}/game/list": { body: "GameListRequest", answer: "LobbyGames" },
    "POST /platforms/{name}/game/url": {
      body: "LaunchRequest",
      answer: "Link",
      refuses: ["currency-mismatch", "platform-wallet"],
    },
    "POST /platforms/{name}/game/round": { body: "RoundLinkRequest" },
    "GET /admin/platforms": { answer: "PlatformList" },
    "GET /admin/platforms/{name}/transactions": { answer: "PlatformTransactionPage" },
    "GET /admin/platforms/{name}/transactions/{id}": {},
    "POST /admin/platforms/{name}/transactions/{id}/retry": {
      answer: "PlatformTransactionAnswer",
      refuses: ["wrong-phase"],
    },
    "POST /admin/platforms/{name}/transactions/{id}/resolve": { refuses: ["wrong-phase"] },
    "POST /admin/platforms/{name}/key/publish": {},
    "POST /admin/platforms/{name}/key/switch": { refuses: ["wrong-phase"] },
  },
  "The feed and webhooks": {
    "GET /admin/feed": { answer: "FeedPage" },
    "GET /admin/webhooks": { answer: "WebhookList" },
    "GET /admin/webhooks/{name}/secret": { answer: "WebhookSecret" },
    "POST /admin/webhooks/{name}/rewind": { body: "RewindRequest" },
    "POST /admin/webhooks/{name}/skip": { body: "SkipRequest", refuses: ["wrong-phase"] },
    "POST /admin/webhooks/{name}/resume": { refuses: ["wrong-phase"] },
    "POST /admin/webhooks/{name}/rotate": { refuses: ["wrong-phase"] },
  },
  "The transparency log": {
    "GET /log/key": { media: "text" },
    "GET /log/checkpoint": { media: "text" },
    "GET /log/tile/{path+}": { media: "bytes" },
    "GET /admin/log": {},
  },
};

export const NOTES: ReadonlyMap<string, Notes & { topic: string; place: number }> = new Map(
  Object.entries(TOPICS)
    .flatMap(([topic, routes]) => Object.entries(routes).map(([key, notes]) => ({ key, topic, ...notes })))
    .map(({ key, ...notes }, place) => [key.replace(" ", " /v1"), { ...notes, place }]),
);

export const notesOf = ({ method, path }: Route): Notes & { topic: string; place: number } =>
  NOTES.get(`${method} ${path}`) ?? { topic: "Other", place: NOTES.size };
