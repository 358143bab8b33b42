import { PutCommand } from "@aws-sdk/lib-dynamodb";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { getItem } from "../../functions/store/database.ts";
import { CENT, startCasino } from "../platforms/casino.ts";
import { until } from "../push/waiting.ts";
import { caller } from "../support/callers.ts";
import {
  atRound,
  dealDeucesWild,
  dealShared,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";
import { idleness } from "../support/tables.ts";
import { usageOf } from "../support/usage.ts";

let backend;
beforeAll(async () => {
  backend = await startCasino();
});
afterAll(() => backend.stop());

/** Reads a path, and returns a way to ask whether it has changed since. */
async function seen(player, path) {
  const etag = (await player.tryGet(path)).headers.get("etag");
  return (who = player) => who.tryGet(path, { "if-none-match": etag });
}

async function costOf304(player, path) {
  const { result, reads, itemsRead } = await usageOf(backend.db, await seen(player, path));
  return { status: result.status, reads, itemsRead };
}

describe("a 304", () => {
  it("reads one item of each stream", async () => {
    const table = await seatPlayers(backend, 6);
    const [player] = table.players;
    await showDownShared(table, await dealShared(table));
    const round = await dealShared(table);
    await playDeucesWild(player);
    await dealDeucesWild(player);
    expect(await costOf304(player, table.path)).toEqual({ status: 304, reads: 3, itemsRead: 3 });
    expect(await costOf304(player, `/rounds/${round.id}`)).toEqual({ status: 304, reads: 1, itemsRead: 1 });
    expect(await costOf304(player, MACHINE)).toEqual({ status: 304, reads: 4, itemsRead: 4 });
    expect(await costOf304(player, HEADS_UP)).toEqual({ status: 304, reads: 1, itemsRead: 1 });
  });

  it("is not given after any change, nor to another player", async () => {
    const table = await seatPlayers(backend, 2);
    const { path, players } = table;
    const last = await showDownShared(table, await dealShared(table));
    const changes = [
      () => backend.staff.post(`/admin/rounds/${last.id}/void`, { reason: "A fault" }),
      () => players[1].post(`${path}/placeAnte`, { ante: 200 }),
      () => players[1].post(`${path}/doubleBet`),
      () => backend.staff.post(`/admin/tables/${table.table.id}/change`, { name: "New", reason: "A wish" }),
    ];
    for (const change of changes) {
      const again = await seen(players[0], path);
      await change();
      expect((await again()).status).toBe(200);
    }
    expect((await (await seen(players[0], path))(players[1])).status).toBe(200);
    expect((await (await seen(players[0], `/rounds/${last.id}`))(await backend.player())).status).toBe(404);
  });

  it("is not given for a casino wallet's machine once the casino's balance has changed", async () => {
    const player = await backend.launch();
    const again = await seen(player, MACHINE);
    expect((await again()).status).toBe(304);
    backend.wallet.balances.set(player.user, 700n * CENT);
    expect((await again()).body.machine.meter).toBe(700);
  });

  it("is not given once the config has other stakes", async () => {
    const player = await backend.player();
    const { url } = await backend.another({
      currencies: { EUR: { minAnte: 300, coinValues: [25, 50] } },
      retiredPlatforms: ["acme"],
    });
    for (const path of [HEADS_UP, MACHINE])
      expect((await (await seen(player, path))(caller(url, player.token))).status).toBe(200);
  });

  it("is not given in place of a clock that has run out", async () => {
    const [betting, playing, idle] = [
      await seatPlayers(backend, 1),
      await seatPlayers(backend, 1),
      await seatPlayers(backend, 1),
    ];
    await betting.players[0].post(`${betting.path}/placeAnte`, { ante: 200 });
    const round = await dealShared(playing);
    await playing.players[0].post(`${atRound(round)}/bet`, { street: "flop" });
    await idle.players[0].post(`${MACHINE}/insertCoins`, { amount: 500 });
    const asks = await Promise.all([
      seen(betting.players[0], betting.path),
      seen(playing.players[0], `/rounds/${round.id}`),
      seen(idle.players[0], idle.path),
      seen(idle.players[0], MACHINE),
    ]);
    const statuses = () => Promise.all(asks.map(async (again) => (await again()).status));
    backend.advance(20.5);
    expect(await statuses()).toEqual([304, 304, 304, 304]);
    backend.advance(1);
    expect(await statuses()).toEqual([200, 200, 304, 304]);
    backend.advance(900);
    expect(await statuses()).toEqual([200, 200, 200, 200]);
  });
});

describe("a page of the lobby", () => {
  const tables = [];
  let viewer;
  const bookmarkOf = ({ table }) => ({ pk: `head#table#${table.id}`, sk: "-" });
  const lobby = () => usageOf(backend.db, () => viewer.get("/holdem/tables"));
  const oneByOne = () => Promise.all(tables.map(async ({ path }) => (await viewer.get(path)).table));

  beforeAll(async () => {
    const isIdle = idleness(backend.db);
    for (let count = 0; count < 24; count++) {
      backend.advance(0.01);
      tables.unshift(await seatPlayers(backend, count % 2, { currency: "GBP" }));
    }
    [viewer] = tables[0].players;
    // Bookmarks are written behind a command, and a late one would replace a newer one.
    await until(isIdle);
    await dealShared(tables[0]);
    await until(isIdle);
    const { version } = (await viewer.get(tables[0].path)).table;
    expect(await getItem(backend.db, "state", bookmarkOf(tables[0]))).toMatchObject({ version });
  });

  it("takes three requests, and shows each table as it is", async () => {
    const { result, calls } = await lobby();
    expect(calls.map(({ name }) => name)).toEqual(["Query", "BatchGetItem", "BatchGetItem"]);
    expect(result.items).toEqual(await oneByOne());
  });

  it.each([1, 999])("is right when a bookmark says version %i, and mends it", async (version) => {
    const Item = { ...bookmarkOf(tables[0]), stream: `table#${tables[0].table.id}`, version };
    await backend.db.client.send(new PutCommand({ TableName: backend.db.tables.state, Item }));
    expect((await lobby()).result.items).toEqual(await oneByOne());
    expect((await lobby()).calls).toHaveLength(3);
  });
});
