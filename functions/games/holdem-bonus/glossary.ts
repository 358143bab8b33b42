import type { Glossary } from "../../core/http/route.ts";

export const glossary: Glossary = {
  names: {
    HoldemBonusGameRuleSet: "HoldemRuleSet",
    HoldemRoundDealer: "DealerHand",
    DealerHandCategory: "PokerCategory",
    HoldemRoundDecision: "Decision",
    HoldemRoundLimits: "TableLimits",
    HoldemRoundRules: "TableRules",
    HoldemRoundSeat: "HoldemSeat",
    HoldemRoundStreet: "Street",
    HoldemRuleSetBonus: "BonusBetReturn",
    HoldemRuleSetBonusTable: "BonusPayLine",
    HoldemRuleSetMain: "MainBetReturn",
    HoldemSeatBets: "HoldemAmounts",
    HoldemSeatBonusLine: "BonusLine",
    OpenTableRequestLimits: "WantedTableLimits",
    HoldemBonusListedRoundPlayer: "RoundPlayer",
    HoldemRoundBoard: "Card",
    HoldemRoundFairness: "Fairness",
    HoldemRoundStatus: "RoundStatus",
  },
  parameters: {
    "/holdem/tables/{id}": "A shared table's id, or `heads-up` for the player's own table, which needs no `join`",
    "/admin/tables/{id}": "The table's id",
  },
  fields: {
    toAct: "The seat whose turn it is",
    awaited: "The seats of the last round's players that the deal still waits for",
    lastBet: "What `sameBet` would place for the caller",
    "Table.limits": "Those of the next round. An open round has its own",
    "Table.idleAt": "When the caller's seat is freed, unless it has a bet then",
    "PlaceAnteRequest.ante": "The new total. An amount under the table's minimum is raised to it",
    "PlaceAnteRequest.bonus": "The new total of the side bet. Without it there is none",
    "StreetRequest.street": "The street that the player is deciding, so that a double click cannot act on the next",
  },
};
