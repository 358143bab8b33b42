import { fileURLToPath } from "node:url";
import { parseConfig, systemOf } from "../../functions/setup.ts";

/** By the first letter of a round's id. */
const KINDS = {
  m: { game: "deuces-wild", name: "Deuces Wild" },
  h: { game: "holdem-bonus", name: "heads-up" },
  t: { game: "holdem-bonus", name: "shared" },
  g: { game: "blackjack", name: "packaged" },
};

export const GAMES = ["holdem-bonus", "deuces-wild", "blackjack"];
export const gameOf = (roundId) => KINDS[roundId[0]].game;
export const kindOf = (roundId) => KINDS[roundId[0]].name;
export const isRound = ({ stream }) => /^(hand|holdem|game-round)#/.test(stream);

export const { gamePackages } = parseConfig({
  gamePackages: [fileURLToPath(new URL("../../examples/blackjack", import.meta.url))],
});
export const system = systemOf({ gamePackages });
