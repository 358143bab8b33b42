import { afterAll, beforeAll, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, dealDeucesWild, HEADS_UP, seatPlayers } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { minRoundSeconds: 5 } });
});
afterAll(() => backend.stop());

const ante = async (player, path) => (await player.post(`${path}/placeAnte`, { ante: 100 })).round;
const deal = (player, round) => player.tryPost(`${atRound(round)}/deal`);

/** Two shared tables, with the same two players at both. */
async function twoTables() {
  const terms = { bettingSeconds: 30 };
  const { path, players } = await seatPlayers(backend, 2, terms);
  const other = await seatPlayers(backend, 0, terms);
  for (const player of players) await player.post(`${other.path}/join`);
  return { paths: [path, other.path], players };
}

it("counts from the press of Deal, and not from the ante", async () => {
  const player = await backend.player();
  const round = await ante(player, HEADS_UP);
  backend.advance(60);
  await deal(player, round);
  await player.post(`${atRound(round)}/fold`);
  backend.advance(4.999);
  expect((await player.tryPost(`${HEADS_UP}/rebet`)).body).toMatchObject({ code: "too-fast", waitMs: 1 });
  backend.advance(0.001);
  expect((await player.post(`${HEADS_UP}/rebet`)).round.status).toBe("playing");
});

it("deals one of the bets that wait at several tables, and the next when it is time", async () => {
  const { paths, players } = await twoTables();
  const [player] = players;
  const rounds = [];
  for (const path of [HEADS_UP, ...paths]) {
    rounds.push(await ante(player, path));
    backend.advance(5);
  }
  const verdicts = (await Promise.all(rounds.map((round) => deal(player, round)))).map(verdict);
  expect(verdicts.toSorted()).toEqual(["200", "422 too-fast", "422 too-fast"]);
  backend.advance(5);
  await dealDeucesWild(player);
  const waiting = rounds[verdicts.indexOf("422 too-fast")];
  expect(verdict(await deal(player, waiting))).toBe("422 too-fast");
  backend.advance(5);
  expect(verdict(await deal(player, waiting))).toBe("200");
});

it("does not let bets that were taken back be placed again all at once", async () => {
  const { paths, players } = await twoTables();
  for (const path of paths) {
    for (const player of players) await ante(player, path);
    await players[0].post(`${path}/removeBet`);
    backend.advance(5);
  }
  await ante(players[0], paths[0]);
  expect(verdict(await players[0].tryPost(`${paths[1]}/placeAnte`, { ante: 100 }))).toBe("422 too-fast");
});

it("counts a clock's deal, and has the clock return a bet that it would deal too soon", async () => {
  const { paths, players } = await twoTables();
  const [hasty, other] = players;
  await ante(hasty, paths[0]);
  backend.advance(5);
  for (const player of players) await ante(player, paths[1]);
  backend.advance(40);
  const rounds = [];
  for (const path of paths) rounds.push((await other.get(path)).round);
  expect(rounds.map(({ status, seats }) => [status, seats.map(({ seat }) => seat)])).toEqual([
    ["playing", [1]],
    ["playing", [2]],
  ]);
  expect((await hasty.funds()).inPlay).toBe(rounds[0].seats[0].bets.ante);
  expect((await other.tryPost(`${HEADS_UP}/placeAnte`, { ante: 100 })).body).toMatchObject({ waitMs: 5000 });

  await other.post(`${atRound(rounds[1])}/fold`);
  for (const query of ["", ...players.map(({ playerId }) => `?playerId=${playerId}`)])
    expect(verifyEvidence(await backend.staff.get(`/admin/rounds/${rounds[1].id}/evidence${query}`)).ok).toBe(true);
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});
