import type { Glossary } from "../../core/http/route.ts";

export const glossary: Glossary = {
  names: {
    DeucesWildGamePayTable: "DeucesWildPayLine",
    DeucesWildGameReturn: "DeucesWildReturn",
    DeucesWildRoundCategory: "DeucesWildCategory",
  },
  fields: {
    meter: "Money that has been put into the Deuces Wild machine",
    "Machine.meter":
      "What the machine plays from. For a casino's player it is the wallet's `balance`, which can be null",
    "Machine.idleAt": "When the meter goes back to the balance, unless the machine is used",
    credits: "The whole coins on the meter",
    positions: "All the cards to hold, by their places from 0 to 4",
    "CoinsOutRequest.amount": "Without it, the whole meter",
  },
};
