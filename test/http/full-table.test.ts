import { afterAll, beforeAll, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { cardsFor, commitmentFor, owedFor } from "../support/oracle.ts";
import { atRound, seatPlayers } from "../support/rounds.ts";

const ROUNDS = 200;
const BALANCE = 10_000_000;

let backend;
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
});
afterAll(() => backend.stop());

it(`takes six antes at the same instant, and pays ${ROUNDS} rounds what their revealed seeds say`, async () => {
  const { path, players } = await seatPlayers(backend, 6, {}, { balance: BALANCE });
  const balances = players.map(() => BALANCE);
  let state = 1;
  const pick = (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };

  for (let number = 0; number < ROUNDS; number++) {
    const bets = players.map(() => ({
      ante: 200 + pick(2000),
      bonus: pick(2) * (100 + pick(500)),
      flop: 0,
      turn: 0,
      river: 0,
    }));
    const seeds = players.map((_, place) => `round${number}-seat${place + 1}`);
    const ante = (player, place) =>
      player.post(`${path}/placeAnte`, { ante: bets[place].ante, bonus: bets[place].bonus, clientSeed: seeds[place] });
    // Races take several times as long, so every tenth round has one.
    const placed = [];
    if (number % 10 === 0) placed.push(...(await Promise.all(players.map(ante))));
    else for (const [place, player] of players.entries()) placed.push(await ante(player, place));
    expect(new Set(placed.map(({ round }) => round.id)).size).toBe(1);

    backend.advance(22);
    let { round } = await players[0].get(path);
    while (round.status === "playing") {
      const { street, toAct } = round;
      const action = pick(2) ? "bet" : street === "flop" ? "fold" : "check";
      if (action === "bet") bets[toAct - 1][street] = bets[toAct - 1].ante * (street === "flop" ? 2 : 1);
      ({ round } = await players[toAct - 1].post(`${atRound(round)}/${action}`, action === "fold" ? {} : { street }));
    }

    const fairness = { serverSeed: round.fairness.serverSeed, clientSeeds: seeds };
    const owed = owedFor(fairness, bets, true);
    expect(commitmentFor(fairness.serverSeed)).toBe(placed[0].round.fairness.commitment);
    expect(round.dealer.cards).toEqual(cardsFor(fairness).dealer);
    expect(round.seats.map(({ paid }) => paid)).toEqual(owed);
    for (const [place, bet] of bets.entries())
      balances[place] += owed[place] - Object.values(bet).reduce((sum, each) => sum + each);
  }
  expect(await Promise.all(players.map((player) => player.funds()))).toEqual(
    balances.map((balance) => ({ balance, meter: 0, inPlay: 0 })),
  );
}, 400_000);
