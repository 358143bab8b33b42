import type { Glossary } from "../../core/http/route.ts";

const IN_QUERY = "If it has `?`, `#` or `%`, write `-` here and give it in the query, under the same name";

export const glossary: Glossary = {
  names: {
    LedgerEntryActor: "Actor",
    LedgerEntryFrom: "Pocket",
    StatementOpening: "Funds",
  },
  parameters: {
    "/players/{playerId}": `The operator's id for the player. ${IN_QUERY}`,
    "/references/{reference}": `The reference that the transfer was sent with. ${IN_QUERY}`,
  },
  fields: {
    "Wallet.balance":
      "Money that is free to bet or withdraw. With a `platform`, its last word, or null if there is none",
    "Wallet.balanceAt": "When the casino named this balance, if that is known",
    "Wallet.unanswered": "The casino gave no balance when it was called just now, so `balance` may be out of date",
    "Wallet.inPlay": "Stakes in unfinished rounds",
    "LedgerEntry.balance": "After the entry. Null where a casino keeps the money",
    "DepositRequest.reference": "Your id for the transfer. A repeat books nothing, and answers with the first entry",
    "WithdrawRequest.all": "In place of `amount`: the whole balance",
    launchUrl: "Opens the game's page in this session",
  },
};
