import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import { faultOfId } from "../../domain/packaged/define.ts";
import { misused } from "../exit.ts";
import { paragraphs, print } from "../output/print.ts";

const rulesFile = (id: string, name: string): string => `// @ts-check
import { DECK, defineGame, RANKS, rankOf } from "croupier-rgs/game";

/** @param {import("croupier-rgs/game").Card} card */
const height = (card) => RANKS.indexOf(rankOf(card));

export default defineGame({
  id: "${id}",
  name: "${name}",
  description: "Call whether the next card is higher or lower. A right call returns 1.3 times the stake, and a tie loses.",
  // Once this version has been served, any change below needs a new one.
  version: "v1",
  // The better call is right 480 times in 663.
  return: (1.3 * 480) / 663,
  maxPayout: 1.3,

  start({ stake, random }) {
    const [card, next] = random.shuffle(DECK);
    return { stake, card, next, call: "" };
  },
  hidden: ["next"],

  actions: {
    higher: { label: "Higher", play: (round) => ({ ...round, call: "higher" }) },
    lower: { label: "Lower", play: (round) => ({ ...round, call: "lower" }) },
  },

  payout({ stake, card, next, call }) {
    if (call === "") return null;
    const won = call === "higher" ? height(next) > height(card) : height(next) < height(card);
    // Money is a whole number of minor units.
    return won ? Math.floor((stake * 13) / 10) : 0;
  },

  view: (round, { over }) => ({ card: round.card, next: over ? round.next : null }),

  strategy: ({ card }) => (height(card) < 6 ? "higher" : "lower"),
});
`;

const TEST_FILE = `import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCards, playRound } from "croupier-rgs/game";
import game from "./index.js";

const play = (cards, actions) => playRound(game, { stake: 100, actions, random: { shuffle: () => parseCards(cards) } });

test("shows only the first card before the call", () => {
  assert.deepEqual(play("4h Ks", []).view, { card: "4h", next: null });
});

test("pays a right call, and nothing for a wrong one or a tie", () => {
  assert.equal(play("4h Ks", ["higher"]).paid, 130);
  assert.equal(play("4h Ks", ["lower"]).paid, 0);
  assert.equal(play("4h 4s", ["higher"]).paid, 0);
});
`;

const manifestOf = (name: string): object => ({
  name,
  version: "1.0.0",
  type: "module",
  main: "index.js",
  scripts: { test: "node --test" },
  peerDependencies: { "croupier-rgs": "*" },
});

export function newGame(folder: string, takenIds: readonly string[], { json }: { json?: boolean }): void {
  const words = basename(resolve(folder))
    .toLowerCase()
    .split(/[\s_.-]+/)
    .filter(Boolean);
  const id = words.join("-");
  const fault = takenIds.includes(id) ? "is that of a built-in game" : faultOfId(id);
  if (fault) throw misused(`A game is named after its folder, and the id "${id}" ${fault}.`);
  if (existsSync(folder) && readdirSync(folder).length > 0) throw misused(`${folder} is not empty. Name a new folder.`);

  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
  const files = {
    "package.json": `${JSON.stringify(manifestOf(id), null, 2)}\n`,
    "index.js": rulesFile(id, name),
    "index.test.js": TEST_FILE,
  };
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text, { flag: "wx" });

  const listed = isAbsolute(folder) || /^\.\.?([/\\]|$)/.test(folder) ? folder : `./${folder}`;
  print(json, { id, folder, files: Object.keys(files) }, () =>
    paragraphs(`Made the game ${id}. Its rules are in ${join(folder, "index.js")}.`, [
      `Check it   croupier check-game ${/\s/.test(folder) ? `"${folder}"` : folder}`,
      `Play it    Save {"gamePackages": [${JSON.stringify(listed)}]} as croupier.json, then run`,
      "           croupier serve --config croupier.json",
    ]),
  );
}
