import { describe, expect, it } from "vitest";
import { shuffle } from "../../domain/fairness/shuffle.ts";
import { DECK, defineGame, playRound, seededRandom } from "../../domain/packaged/index.ts";
import { sampleOf } from "../../domain/packaged/trial.ts";
import { loadGamePackage } from "../../functions/game-packages.ts";
import { boxes, gameFolder } from "./writing.ts";

const { folder, write } = gameFolder();

describe("random draws", () => {
  const seed = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
  const times = (count, draw) => Array.from({ length: count }, draw);

  // Worked out in Python, from the text of docs/auditing/fairness.md.
  it("give the manual's test vectors", () => {
    const [dice, wide, shoe] = times(3, () => seededRandom(seed, ["alice"]));
    expect(times(8, () => dice.int(1, 6))).toEqual([4, 1, 5, 6, 6, 6, 1, 5]);
    expect(times(3, () => wide.int(0, 999_999))).toEqual([478_698, 858_485, 901]);
    expect(shoe.shuffle(times(312, (_, place) => place)).slice(0, 6)).toEqual([107, 127, 202, 188, 278, 292]);
    expect(shoe.int(0, 2 ** 48 - 1)).toBe(169_891_642_652_113);
  });

  it("shuffle one deck as the built-in games do", () => {
    expect(seededRandom(seed, ["alice"]).shuffle(DECK)).toEqual(shuffle(seed, ["alice"]));
  });

  it.each([
    [1, 0],
    [0.5, 2],
    [0, 2 ** 48],
    [0, undefined],
  ])("refuse the range from %s to %s", (min, max) => {
    expect(() => seededRandom(seed, []).int(min, max)).toThrow("random.int needs");
  });
});

const coin = {
  id: "coin",
  name: "Coin",
  version: "v1",
  return: 0.95,
  maxPayout: 2,
  start: ({ stake }) => ({ stake, secret: 1, done: false }),
  hidden: ["secret"],
  actions: { flip: { play: (round) => ({ ...round, done: true }) } },
  payout: ({ stake, done }) => (done ? stake : null),
  view: ({ done }) => ({ done }),
};
const withFlip = (more) => ({ actions: { flip: { ...coin.actions.flip, ...more } } });

it.each([
  [{ id: "My Game" }, "id: must be up to 32 small letters"],
  [{ id: "cashier" }, "id: is taken"],
  [{ version: "a/b" }, "version: must be"],
  [{ return: 95 }, "return: must be under maxPayout"],
  [{ payout: undefined }, "payout: must be a function"],
  [{ payuot: 1 }, '"payuot"'],
  [{ bet: { stake: [1] } }, "bet.stake: is taken"],
  [{ bet: { side: [] } }, "bet.side: "],
  [{ stakes: { min: 15, step: 10 } }, "stakes: min and max must be multiples of 10"],
  [withFlip({ fields: { side: ["heads"] } }), "strategy: must be given"],
  [{ earlier: [defineGame(coin)] }, "earlier: must each have a version of their own"],
])("defineGame refuses %j", (change, fault) => {
  expect(() => defineGame({ ...coin, ...change })).toThrow(fault);
});

it.each([
  ["pays a fraction", { payout: () => 1.5 }, "the payout is 1.5"],
  ["pays less than nothing", { payout: () => -1 }, "the payout is -1"],
  ["pays text", { payout: () => "100" }, 'the payout is "100"'],
  ["forgets to pay", { payout: () => {} }, "the payout is undefined"],
  ["pays over its bound", { payout: () => 201 }, "over maxPayout"],
  ["stakes over its bound", withFlip({ cost: () => 1 }), "over maxStaked"],
  ["has only actions that cost", { maxStaked: 2, ...withFlip({ cost: () => 1 }) }, "no free action"],
  ["forgets to return its state", withFlip({ play: () => {} }), "flip.play must return the state"],
  ["is asynchronous", { start: async () => ({}) }, "start must return the state"],
  ["shows its whole state", { view: (round) => round }, 'it would leak "secret"'],
  ["offers an action by what is hidden", withFlip({ allowed: ({ secret }) => secret > 0 }), 'it would leak "secret"'],
  ["shows too much", { view: () => ({ text: "x".repeat(5000) }) }, "a view may have"],
  [
    "draws for ever",
    withFlip({ play: (_, { random }) => Array.from({ length: 1e6 }, () => random.int(0, 0)) }),
    "at most",
  ],
])("a game that %s fails", (_, change, fault) => {
  expect(() => playRound(defineGame({ ...coin, ...change }), { stake: 100, actions: ["flip"] })).toThrow(fault);
});

it("takes the same sample of a version in every release", () => {
  const { rules } = loadGamePackage(write(boxes()), folder).definition;
  expect(sampleOf(rules).slice(0, 6).join()).toBe("d9f9,0347,49e2,8699,abf1,6c05");
});
