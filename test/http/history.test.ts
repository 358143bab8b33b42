import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { everything } from "../support/callers.ts";
import { fillLedger } from "../support/long-ledger.ts";
import { dealDeucesWild, HEADS_UP, playDeucesWild, playHoldem, seatPlayers } from "../support/rounds.ts";

let backend;
let player;
const ids = [];
const HOUR = 3600;

// One round every six hours from 12:00 UTC on 10 March, which is 07:00 in New York.
beforeAll(async () => {
  backend = await startBackend({
    config: { reportTimeZone: "America/New_York", sessionSeconds: 30 * 86_400, abandonSeconds: 30 * 86_400 },
  });
  player = await backend.player();
  const dollars = await backend.player({ playerId: player.playerId, currency: "USD" });
  const cancel = async () => {
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 200 });
    await player.post(`${HEADS_UP}/doubleBet`);
    return player.post(`${HEADS_UP}/removeBet`);
  };
  const open = async () => ({ round: await dealDeucesWild(player) });
  for (const play of [playHoldem, playDeucesWild, cancel, playHoldem, playDeucesWild, open]) {
    ids.push((await play(player)).round.id);
    await playDeucesWild(dollars);
    backend.advance(6 * HOUR);
  }
});
afterAll(() => backend.stop());

const found = async (query) => (await everything(player, `/rounds?${query}`)).map(({ id }) => ids.indexOf(id));

describe("round history", () => {
  it.each([
    ["limit=50", [5, 4, 3, 2, 1, 0]],
    ["limit=1", [5, 4, 3, 2, 1, 0]],
    ["limit=2&game=holdem-bonus", [3, 2, 0]],
    ["status=playing", [5]],
    ["limit=1&status=settled&game=deuces-wild", [4, 1]],
    ["from=2027-03-10&to=2027-03-10", [2, 1, 0]],
    ["from=2027-03-11", [5, 4, 3]],
    ["from=2027-03-10T18:00:00Z&to=2027-03-11T08:00:00%2B02:00", [3, 2, 1]],
    ["from=2027-03-10T19:00:00.001+01:00&to=2027-03-11T00:59-05:00", [2]],
    ["to=2027-03-09", []],
  ])("with %s is rounds %j", async (query, expected) => {
    expect(await found(query)).toEqual(expected);
  });

  it("ends with a null cursor on a page that is exactly full", async () => {
    expect(await player.get("/rounds?limit=6")).toMatchObject({ items: { length: 6 }, cursor: null });
  });

  it("shows staff every currency, or one", async () => {
    const path = `/admin/players/${player.playerId}/rounds`;
    expect(await everything(backend.staff, `${path}?limit=5`)).toHaveLength(12);
    expect(await everything(backend.staff, `${path}?currency=USD`)).toMatchObject(
      Array(6).fill({ currency: "USD", playerSeat: 1 }),
    );
  });

  it("has a shared round once, at its start, however late and often the player bet", async () => {
    const { path, players } = await seatPlayers(backend, 2);
    const { round } = await players[0].post(`${path}/placeAnte`, { ante: 200 });
    backend.advance(10);
    for (const action of ["placeAnte", "removeBet", "placeAnte"])
      await players[1].post(`${path}/${action}`, action === "placeAnte" ? { ante: 300 } : {});
    expect(await everything(players[1], `/rounds?to=${round.startedAt}`)).toMatchObject([{ id: round.id }]);
  });
});

describe("the ledger", () => {
  it("has each entry once at any page size, and each follows from the one before", async () => {
    const all = await everything(player, "/wallet/ledger?limit=200");
    for (const limit of [1, 3]) expect(await everything(player, `/wallet/ledger?limit=${limit}`)).toEqual(all);
    expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
    const funds = { balance: 0, meter: 0, inPlay: 0, house: 0, outside: 0 };
    for (const entry of all.toReversed()) {
      funds[entry.from] -= entry.amount;
      funds[entry.to] += entry.amount;
      expect(funds).toMatchObject({ balance: entry.balance, meter: entry.meter, inPlay: entry.inPlay });
    }
    expect(funds).toMatchObject(await player.funds());
  });

  it("filters by time, both ends included", async () => {
    const entries = await everything(
      player,
      "/wallet/ledger?limit=2&from=2027-03-11T00:00:00Z&to=2027-03-11T00:00:00Z",
    );
    expect(entries.map(({ type, amount }) => `${type} ${amount}`)).toEqual(["refund 400", "stake 200", "stake 200"]);
  });

  it("goes on by cursor through more of another wallet's entries than one request reads", async () => {
    const euros = await backend.player();
    await fillLedger(backend.runtime, { playerId: euros.playerId, currency: "GBP" }, 5010);
    expect(await euros.get("/wallet/ledger")).toEqual({ items: [], cursor: expect.any(String) });
    expect(await everything(euros, "/wallet/ledger")).toMatchObject([{ type: "deposit", amount: 100_000 }]);
  });
});
