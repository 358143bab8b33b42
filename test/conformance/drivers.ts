import { fileURLToPath } from "node:url";
import { shuffle } from "../../domain/fairness/shuffle.ts";
import { deucesWildPays } from "../simulation/deuces-wild-oracle.ts";
import { owedFor } from "../support/oracle.ts";
import { atRound, HEADS_UP, MACHINE, showDown } from "../support/rounds.ts";
import type { Driver } from "./driver.ts";

const holdemDriver: Driver = {
  most: 5000,
  bet: (player) => player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000 }),
  deal: (player, round) => player.post(`${atRound(round)}/deal`),
  finish: showDown,
  owed: ({ fairness, seats }) => owedFor(fairness, [seats[0].bets], false)[0],
  hidden: ({ dealer, board }) => [...dealer.cards, ...board],
  words: ({ seats, board }) => [
    "Seat 1 bets an ante of 1000.",
    `Seat 1 is dealt ${seats[0].cards.join(" ")}.`,
    "Seat 1 bets 2000 before the flop.",
    `The river is ${board[4]}.`,
  ],
  usual: { return: 0.97963078, catalogue: { ruleSets: [{ antePaysFrom: "straight" }, { antePaysFrom: "straight" }] } },
  other: {
    config: { antePaysFrom: "flush" },
    return: 0.94406495,
    catalogue: { ruleSets: [{ antePaysFrom: "flush" }, { antePaysFrom: "flush" }] },
  },
};

const deucesWildDriver: Driver = {
  most: 500,
  async bet(player) {
    // A machine may refuse the coins too, but it is the deal that has to be refused.
    await player.tryPost(`${MACHINE}/insertCoins`, { amount: 500 });
    return player.tryPost(`${MACHINE}/deal`, { coins: 5, coinValue: 100 });
  },
  finish: (player, round) => player.post(`${atRound(round)}/draw`, { positions: [0, 1] }),
  owed: ({ cards }) => 100 * deucesWildPays(cards, 5),
  hidden: ({ cards }) => cards.slice(2),
  words: ({ dealt }) => [
    "Bets 500: 5 coins of 100.",
    `Is dealt ${dealt.join(" ")}.`,
    `Draws, holding ${dealt[0]} ${dealt[1]}.`,
  ],
  usual: { return: 0.98913088, catalogue: { rulesVersion: "standard-v1" } },
  other: { config: { payTable: "not-so-ugly-v1" }, return: 0.99728295, catalogue: { rulesVersion: "not-so-ugly-v1" } },
};

export const highCardPackage = (file) => ({
  gamePackages: [fileURLToPath(new URL(`high-card/${file}.js`, import.meta.url))],
});
const height = ([rank]) => "23456789TJQKA".indexOf(rank);

const highCardDriver: Driver = {
  most: 1400,
  bet: (player) => player.tryPost("/games/high-card/bet", { stake: 700, back: "red" }),
  finish: (player, { id, actions }) =>
    player.post(`/games/high-card/rounds/${id}/${actions.includes("double") ? "double" : "showDown"}`),
  owed({ fairness, staked }) {
    const [card, dealerCard] = shuffle(fairness.serverSeed, fairness.clientSeeds);
    return height(card) > height(dealerCard) ? 2 * staked : 0;
  },
  hidden: ({ view }) => [view.dealerCard],
  words: ({ view, paid }) => [
    'Bets 700 with back "red".',
    `Sees card "${view.card}", dealerCard null.`,
    `The round pays ${paid}.`,
  ],
  usual: {
    return: 48 / 51,
    catalogue: { rulesVersion: "ties-lose-v1", maxStake: 10_000, bet: { back: ["red", "blue"] } },
  },
  other: { config: highCardPackage("ties-push"), return: 1, catalogue: { rulesVersion: "ties-push-v1" } },
};

export const DRIVERS: Record<string, Driver> = {
  "holdem-bonus": holdemDriver,
  "deuces-wild": deucesWildDriver,
  "high-card": highCardDriver,
};
