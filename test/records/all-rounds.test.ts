import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { everything, verdict } from "../support/callers.ts";
import {
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  playDeucesWild,
  playHoldem,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";

let backend;
let shared;
let ann;
/** Oldest first. */
const made = {};

const idsOf = async (query = "") => (await everything(backend.staff, `/admin/rounds?${query}`)).map(({ id }) => id);
const ids = (...names) => names.map((name) => made[name].id);

beforeAll(async () => {
  backend = await startBackend({ sockets: false });
  const keep = async (name, round) => {
    made[name] = await round;
    backend.advance(1);
  };
  ann = await backend.player({ playerId: "ann" });
  const bob = await backend.player({ playerId: "bob", currency: "USD" });
  shared = await seatPlayers(backend, 2);
  await keep("hand", (await playDeucesWild(ann)).round);
  await keep("voided", (await playHoldem(bob)).round);
  await keep("atTable", showDownShared(shared, await dealShared(shared)));
  await bob.post(`${HEADS_UP}/placeAnte`, { ante: 1000 });
  await keep("cancelled", (await bob.post(`${HEADS_UP}/removeBet`)).round);
  await keep("openHand", dealDeucesWild(ann));
  await keep("openHeadsUp", dealHoldem(bob));
  await keep("betting", (await shared.players[1].post(`${shared.path}/placeAnte`, { ante: 1000 })).round);
  await backend.staff.post(`/admin/rounds/${made.voided.id}/void`, { reason: "Misdeal" });
});
afterAll(() => backend.stop());

describe("the rounds of all players", () => {
  const ALL = ["betting", "openHeadsUp", "openHand", "cancelled", "atTable", "voided", "hand"];

  it.each([1, 2, 50])("are each listed once, open ones first and newest first, %d to a page", async (limit) => {
    expect(await idsOf(`limit=${limit}`)).toEqual(ids(...ALL));
  });

  it.each([
    ["status=open", "betting openHeadsUp openHand"],
    ["status=playing", "openHeadsUp openHand"],
    ["status=betting", "betting"],
    ["status=settled", "atTable hand"],
    ["status=voided", "voided"],
    ["status=cancelled", "cancelled"],
    ["game=deuces-wild", "openHand hand"],
    ["currency=USD", "openHeadsUp cancelled voided"],
    ["tableId=heads-up", "openHeadsUp cancelled voided"],
    ["from=2027-03-10T12:00:02Z&to=2027-03-10T12:00:04Z", "openHand cancelled atTable"],
  ])("can be cut by %s", async (query, names) => {
    expect(await idsOf(`limit=1&${query}`)).toEqual(ids(...names.split(" ")));
  });

  it("can be those of one table", async () => {
    const table = `limit=1&tableId=${shared.table.id}`;
    expect(await idsOf(table)).toEqual(ids("betting", "atTable"));
    expect(await idsOf(`${table}&status=open`)).toEqual(ids("betting"));
    expect(await idsOf(`${table}&to=2027-03-10T12:00:03Z`)).toEqual(ids("atTable"));
    expect(await idsOf("tableId=t0")).toEqual([]);
  });

  it("name their players, and show no card that is still hidden", async () => {
    const { items } = await backend.staffWith(["auditor"]).get("/admin/rounds?status=open&game=holdem-bonus");
    expect(items[0].players).toEqual([{ seat: 2, playerId: shared.players[1].playerId, staked: 1000, paid: null }]);
    expect(items[1]).toMatchObject({
      seats: [{ cards: null }],
      dealer: { cards: null },
      fairness: { serverSeed: null },
    });
  });

  it("are for staff, and take no cursor of another search", async () => {
    expect(verdict(await ann.tryGet("/admin/rounds"))).toBe("401 unauthenticated");
    const { cursor } = await backend.staff.get("/admin/rounds?limit=1");
    expect(verdict(await backend.staff.tryGet(`/admin/rounds?status=voided&cursor=${cursor}`))).toBe(
      "400 invalid-request",
    );
  });
});

describe("a player's overview", () => {
  it("has the wallets, limits, open rounds and sums of a lifetime", async () => {
    await ann.post("/protection/setLimit", { kind: "loss", period: "day", amount: 50_000 });
    expect(await backend.staff.get("/admin/players/ann")).toMatchObject({
      known: true,
      suspended: false,
      exclusion: null,
      firstSeenAt: "2027-03-10T12:00:00.000Z",
      lastRoundAt: made.openHand.startedAt,
      wallets: [
        {
          currency: "EUR",
          decimals: 2,
          ...(await ann.funds()),
          limits: [{ kind: "loss", amount: 50_000, setBy: "player" }],
          openRounds: [{ id: made.openHand.id, game: "deuces-wild", staked: 500 }],
          lifetime: { deposits: 100_000, rounds: 1, staked: 500, paid: made.hand.paid },
        },
      ],
    });
  });

  it("says that an id has never been seen, and shows an exclusion without a wallet", async () => {
    expect(await backend.staff.get("/admin/players/Ann")).toMatchObject({
      known: false,
      firstSeenAt: null,
      wallets: [],
    });
    await backend.staff.post("/admin/players/Ann/exclude", {
      days: null,
      reason: "From the register",
      newPlayer: true,
    });
    expect(await backend.staff.get("/admin/players/Ann")).toMatchObject({ known: false, exclusion: { until: null } });
  });
});

it("reads no more for the floor and the reports after ten times the rounds", async () => {
  const player = await backend.player();
  const PATHS = ["rounds?limit=3", "rounds?status=voided", "significant-events", `players/${player.playerId}`].concat(
    ["daily", "games"].map((name) => `reports/${name}?currency=EUR`),
  );
  const readsAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++, backend.advance(0.01)) await playDeucesWild(player, { coinValue: 25 });
    await backend.jobs.projector();
    const reads = {};
    for (const path of PATHS)
      reads[path] = (await usageOf(backend.db, () => backend.staff.get(`/admin/${path}`))).reads;
    return reads;
  };
  const [few, many] = [await readsAfter(4), await readsAfter(36)];
  for (const path of PATHS) expect(many[path], path).toBeLessThanOrEqual(few[path] + 4);
});
