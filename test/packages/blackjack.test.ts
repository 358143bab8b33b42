import { describe, expect, it } from "vitest";
import { checkReturn, checkRules } from "../../cli/packages/check-rules.ts";
import { parseCards, playRound } from "../../domain/packaged/index.ts";
import { inPackage } from "../../functions/core/package-root.ts";
import { loadGamePackage } from "../../functions/game-packages.ts";

const { definition: blackjack } = loadGamePackage("./blackjack", inPackage("examples"));

/** The round must take exactly these cards. */
function play({ player, dealer, draws = "" }, ...actions) {
  const [[first, second], [up, hole]] = [parseCards(player), parseCards(dealer)];
  const cards = [first, up, second, hole, ...(draws ? parseCards(draws) : [])];
  const pick = () => cards.shift() ?? expect.unreachable("It drew one card too many");
  const round = playRound(blackjack, { stake: 100, actions, random: { pick } });
  expect(cards).toEqual([]);
  return round;
}

describe("examples/blackjack", () => {
  it.each([
    ["pays a blackjack 3 to 2, and the dealer does not draw", { player: "As Kd", dealer: "9c 5h" }, [], 100, 250],
    ["ties two blackjacks", { player: "As Kd", dealer: "Ac Qh" }, [], 100, 100],
    ["ends at once on the dealer's blackjack", { player: "5s 6d", dealer: "Tc Ah" }, [], 100, 0],
    ["stands the dealer on a soft 17", { player: "Ts 8d", dealer: "6c Ah" }, ["stand"], 100, 200],
    ["draws the dealer to 16", { player: "Ts 8d", dealer: "6c Th", draws: "3d" }, ["stand"], 100, 0],
    ["pays any hand when the dealer busts", { player: "2s 3d", dealer: "6c Th", draws: "6d" }, ["stand"], 100, 200],
    ["returns the stake of a tie", { player: "Ts 8d", dealer: "9c 9h" }, ["stand"], 100, 100],
    ["takes a bust hand before the dealer draws", { player: "Ts 6d", dealer: "6c Th", draws: "6h" }, ["hit"], 100, 0],
    ["stands on 21 by itself", { player: "As 4d", dealer: "Tc Th", draws: "9h 7c" }, ["hit", "hit"], 100, 200],
    ["gives a double one card", { player: "5s 4d", dealer: "6c Th", draws: "2h Kd" }, ["double"], 200, 400],
    ["pays 21 on split aces 1 to 1", { player: "As Ad", dealer: "9c 9h", draws: "Kh Ac" }, ["split"], 200, 200],
    [
      "settles split hands one by one",
      { player: "Ks Td", dealer: "9c 9h", draws: "5h Qc 9d" },
      ["split", "hit", "stand"],
      200,
      200,
    ],
    [
      "pays the most for four doubled hands",
      { player: "8s 8d", dealer: "9c 9h", draws: "8h 8c 3s Ts 3d Td 3h Th 3c Tc" },
      ["split", "split", "split", "double", "double", "double", "double"],
      800,
      1600,
    ],
  ])("%s", (_rule, cards, actions, staked, paid) => {
    expect(play(cards, ...actions)).toMatchObject({ staked, paid });
  });

  it("offers a double on two cards, and a split of a pair up to four hands", () => {
    const eights = { player: "8s 8d", dealer: "9c 9h" };
    expect(play(eights).actions).toEqual(["hit", "stand", "double", "split"]);
    expect(play({ ...eights, draws: "2c" }, "hit").actions).toEqual(["hit", "stand"]);
    const fourHands = play({ ...eights, draws: "8h 8c 8s" }, "split", "split", "split");
    expect(fourHands.actions).toEqual(["hit", "stand", "double"]);
  });

  it("shows the hole card only at the end", () => {
    const cards = { player: "Ts 8d", dealer: "9c Kh" };
    expect(play(cards).view.dealer).toEqual({ cards: ["9c"], total: 9, soft: false });
    expect(play(cards, "stand").view.dealer.cards).toEqual(["9c", "Kh"]);
  });

  it("deals from six decks, less the cards that are out", () => {
    const shoes = [];
    const pick = (shoe) => shoes.push(`${shoe.filter((card) => card === "2c").length} of ${shoe.length}`) && "2c";
    playRound(blackjack, { stake: 100, random: { pick } });
    expect(shoes).toEqual(["6 of 312", "5 of 311", "4 of 310", "3 of 309"]);
  });

  it("passes check-game's checks of the rules and the return", async () => {
    const checks = [...checkRules(blackjack.rules, "seed"), await checkReturn(blackjack.rules, "seed", 20_000)];
    expect(checks.map(({ ok, detail }) => ok || detail)).toEqual([true, true, true, true]);
  });
});
