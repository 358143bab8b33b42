import phe from "phe";
import { describe, expect, it } from "vitest";
import { DECK } from "../../domain/cards/card.ts";
import { POKER_CATEGORIES } from "../../domain/cards/categories.ts";
import { bestFive, rankHand } from "../../domain/cards/poker-hand.ts";
import { strengthOfSeven } from "../../domain/cards/seven-cards.ts";
import { categoryIndexOf, strengthOf } from "../../domain/cards/strength.ts";
import hands from "../data/hands.json" with { type: "json" };
import { ALL_INDEXES, cards, decks, eachSubset } from "./deals.ts";

describe("all 2,598,960 five-card hands", () => {
  const counts = POKER_CATEGORIES.map(() => 0);
  const examples = new Map();
  eachSubset(ALL_INDEXES, 5, (hand) => {
    const strength = strengthOf(hand);
    counts[categoryIndexOf(strength)]++;
    if (!examples.has(strength))
      examples.set(
        strength,
        hand.map((card) => DECK[card]),
      );
  });

  it("fall into the known counts", () => {
    expect(counts).toEqual([1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4]);
  });

  it("have 7,462 strengths, in the order that phe gives them", () => {
    const places = [...examples].sort(([a], [b]) => b - a).map(([, hand]) => phe.evaluateCards(hand));
    expect(places).toEqual(Array.from({ length: 7462 }, (_, place) => place + 1));
  });

  it.each([5, 6, 7])("are the only strengths of random %i-card hands, each matched to phe's", (size) => {
    const strengthAt = new Map([...examples].map(([strength, hand]) => [phe.evaluateCards(hand), strength]));
    const dealt = decks(size === 7 ? 4_000 : 500, `size${size}`).flatMap((deck) =>
      Array.from({ length: 45 }, (_, start) => deck.slice(start, start + size)),
    );
    expect(dealt.filter((hand) => rankHand(hand).strength !== strengthAt.get(phe.evaluateCards(hand)))).toEqual([]);
  });
});

describe("seven cards", () => {
  const agreesWithPhe = (hand) => {
    const named = hand.map((card) => DECK[card]);
    return (
      strengthOfSeven(...hand) === strengthOf(hand) && phe.evaluateCards(bestFive(named)) === phe.evaluateCards(named)
    );
  };

  it("are right for each of the 49,205 ways that their ranks can fall, also once remembered", () => {
    const patterns = [];
    const extend = (ranks) => {
      if (ranks.length === 7) return patterns.push(ranks.map((rank, place) => 4 * rank + (place % 4)));
      for (let rank = ranks.at(-1) ?? 0; rank < 13; rank++) if (ranks.at(-4) !== rank) extend([...ranks, rank]);
    };
    extend([]);
    expect(patterns).toHaveLength(49_205);
    expect(patterns.filter((hand) => !agreesWithPhe(hand))).toEqual([]);
    expect(patterns.filter((hand) => strengthOfSeven(...hand.toReversed()) !== strengthOf(hand))).toEqual([]);
  });

  it.each([5, 6, 7])("are right for every flush of %i cards", (length) => {
    const wrong = [];
    let suit = 0;
    eachSubset(ALL_INDEXES.slice(0, 13), length, (ranks) => {
      suit = (suit + 1) % 4;
      const others = [1, 2].map((step) => 4 * ranks[0] + ((suit + step) % 4));
      const hand = [...ranks.map((rank) => 4 * rank + suit), ...others].slice(0, 7);
      if (!agreesWithPhe(hand)) wrong.push(hand);
    });
    expect(wrong).toEqual([]);
  });
});

it.each(hands.holdem)("$kind", ({ player, dealer, board, winner, category }) => {
  const [own, house] = [player, dealer].map((hole) => rankHand(cards(`${hole} ${board}`)));
  expect(own.category).toBe(category);
  expect(["dealer", "tie", "player"][1 + Math.sign(own.strength - house.strength)]).toBe(winner);
});

it.each([
  ["7c 5d 4h 3s 2c", "high-card", 385_024],
  ["As Ad Ks Kd Qs", "two-pair", 184_550_400],
  ["As 2d 3c 4h 5s", "straight", 268_500_992],
  ["As Ks Qs Js Ts", "royal-flush", 637_534_208],
])("keeps the published strength of %s", (hand, category, strength) => {
  expect(rankHand(cards(hand))).toEqual({ category, strength });
});

describe("the best five", () => {
  it.each([
    ["2c As 3c 4h 5d 5s Kd", "5s 4h 3c 2c As"],
    ["2c 3d 4h 5s 6c As Kd", "6c 5s 4h 3d 2c"],
    ["Qc Qd 8c 8d 5s 5h Jc", "Qd Qc 8d 8c Jc"],
    ["6s 6d 6c Qc Qd Qh 9h", "Qh Qd Qc 6s 6d"],
    ["9s 8s 7s 6s 5s Th As", "9s 8s 7s 6s 5s"],
    ["3c 3d 3h 3s Kc Kd Ac", "3s 3h 3d 3c Ac"],
  ])("of %s are %s, in any order of dealing", (hand, best) => {
    expect(bestFive(cards(hand))).toEqual(cards(best));
    expect(bestFive(cards(hand).reverse())).toEqual(cards(best));
  });
});

it.each([
  ["As Ks Qs Js", "5 to 7 cards, not 4"],
  ["As Ks Qs Js Ts 9s 8s 7s", "5 to 7 cards, not 8"],
  ["As Ks Qs Js As", "As appears twice"],
  ["As Ks Qs Js 1x", '"1x" is not a card'],
])("refuses %s", (hand, message) => {
  expect(() => rankHand(cards(hand))).toThrow(message);
  expect(() => bestFive(cards(hand))).toThrow(message);
});
