import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { atRound, dealDeucesWild, HEADS_UP, MACHINE, seatPlayers, showDown } from "../support/rounds.ts";
import { itemSize, usageOf } from "../support/usage.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const turn = (action, game) => backend.staff.post(`/admin/games/${game}/${action}`, { reason: `To ${action}` });
const enabled = async (server) => (await server.anyone.get("/games")).games.map((game) => game.enabled);

afterEach(async () => {
  for (const game of ["holdem-bonus", "deuces-wild"]) await turn("enable", game);
});

it("stops one game's new rounds at once, and lets an open one finish", async () => {
  const player = await backend.player();
  const hand = await dealDeucesWild(player);
  const changedAt = new Date(backend.clock.now).toISOString();
  const off = { game: "deuces-wild", enabled: false, changedAt, changedBy: "staff-1", reason: "To disable" };
  expect(await turn("disable", "deuces-wild")).toEqual(off);
  expect((await backend.staffWith(["cashier"]).get("/admin/games")).games).toMatchObject([{ enabled: true }, off]);
  expect(await enabled(backend)).toEqual([true, false]);
  await player.post(`${atRound(hand)}/draw`);
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  expect(verdict(await player.tryPost(`${MACHINE}/deal`))).toBe("409 game-disabled");
  await player.post(`${HEADS_UP}/placeAnte`, { ante: 100 });
  await turn("enable", "deuces-wild");
  expect(verdict(await player.tryPost(`${MACHINE}/deal`))).toBe("200");
});

it("lets a placed bet be lowered, dealt and played, and nobody raise one or join its round", async () => {
  const { path, players } = await seatPlayers(backend, 2);
  const [early, late] = players;
  const { round } = await early.post(`${path}/placeAnte`, { ante: 1000 });
  await turn("disable", "holdem-bonus");
  expect(verdict(await early.tryPost(`${path}/doubleBet`))).toBe("409 game-disabled");
  for (const table of [path, HEADS_UP])
    expect(verdict(await late.tryPost(`${table}/placeAnte`, { ante: 100 }))).toBe("409 game-disabled");
  // The deal would wait for a seated player until the betting clock ran out.
  await late.post(`${path}/leave`);
  await early.post(`${path}/placeAnte`, { ante: 500 });
  await early.post(`${atRound(round)}/deal`);
  expect((await showDown(early, round)).round.status).toBe("settled");
  expect(verdict(await early.tryPost(`${path}/rebet`))).toBe("409 game-disabled");
});

it("reaches another process within two seconds", async () => {
  const other = await backend.another();
  const player = await other.player();
  expect(await enabled(other)).toEqual([true, true]);
  await turn("disable", "holdem-bonus");
  backend.advance(2);
  expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 100 }))).toBe("409 game-disabled");
});

it("is read beside the other reads, once in two seconds, and is in no transaction", async () => {
  const player = await backend.player();
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  backend.advance(2);
  const ofSwitches = ({ calls }) => calls.filter(({ input }) => JSON.stringify(input).includes("switches#"));
  const stale = await usageOf(backend.db, () => player.post(`${MACHINE}/deal`));
  expect(ofSwitches(stale)).toMatchObject([{ name: "Query", depth: 1 }]);
  expect(stale.roundTrips).toBe(2);
  expect(ofSwitches(await usageOf(backend.db, () => player.post(`${HEADS_UP}/placeAnte`, { ante: 100 })))).toEqual([]);
});

it("costs a player under limits no further round trip, and keeps the account's commits near a kilobyte", async () => {
  const player = await backend.player();
  await player.post("/protection/setLimit", { kind: "loss", period: "week", amount: 50_000 });
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  const deal = await usageOf(backend.db, () => player.post(`${MACHINE}/deal`, { coins: 5, coinValue: 100 }));
  const draw = await usageOf(backend.db, () => player.post(`${atRound(deal.result.round)}/draw`));
  for (const { roundTrips, calls } of [deal, draw]) {
    const written = calls.at(-1).input.TransactItems.map(({ Put }) => Put?.Item);
    const item = written.find((each) => each?.stream === `account#${player.playerId}`);
    expect(roundTrips).toBe(2);
    expect(item.body.length + item.private.length).toBeLessThan(800);
    expect(itemSize(item)).toBeLessThanOrEqual(1024);
  }
});
