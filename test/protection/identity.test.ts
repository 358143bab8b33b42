import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { writeAll } from "../../functions/store/batch.ts";
import { collect, scan } from "../../functions/store/database.ts";
import { deleteRecord } from "../../functions/store/transaction.ts";
import { startBackend } from "../support/backend.ts";
import { caller, verdict } from "../support/callers.ts";
import { atRound, dealHoldem, HEADS_UP, MACHINE, showDown } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const reason = "A test";
const ante = async (player) => verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 }));

function actsOn(playerId, more = {}) {
  const path = `/admin/players/${encodeURIComponent(playerId)}`;
  const act = (action, terms) => () => backend.staff.tryPost(`${path}/${action}`, { ...terms, reason, ...more });
  return [
    act("exclude", { days: 1 }),
    act("suspend"),
    act("setLimit", { currency: "EUR", kind: "loss", period: "day", amount: 0 }),
    act("wallets/EUR/adjust", { amount: 1, reference: "goodwill" }),
  ];
}

describe("an id that only looks like a player's", () => {
  it.each([
    ["anna ", "starts or ends with a space"],
    [" anna", "starts or ends with a space"],
    ["anna\u00a0", "U+00A0"],
    ["an\u200bna", "U+200B"],
    ["\ufeffanna", "U+FEFF"],
    ["ju\u0308rgen", "NFC"],
  ])("%j is refused, with the cause", async (playerId, cause) => {
    for (const act of actsOn(playerId))
      expect((await act()).body).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
  });

  it("keeps working if it is in use", async () => {
    const { playerId } = await backend.player({ playerId: "bo\u0308b " });
    for (const act of actsOn(playerId)) expect((await act()).body.known).toBe(true);
  });

  it.each([
    ["carla", "Carla"],
    ["José", "jose"],
    ["zoe", "ZOË"],
    ["Straße", "STRASSE"],
    ["ılık", "İLİK"],
    ["Søren Łukasz", "soren lukasz"],
    ["Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"],
    ["pasted ", "pasted"],
  ])("names %j when staff act on %j, and stores nothing", async (playerId, typed) => {
    await backend.player({ playerId });
    const detail = expect.stringContaining(JSON.stringify(playerId));
    for (const act of actsOn(typed))
      expect((await act()).body).toMatchObject({ status: 400, similarIds: [playerId], detail });
    expect(await backend.staff.get(`/admin/players/${encodeURIComponent(typed)}`)).toMatchObject({
      known: false,
      firstSeenAt: null,
      similarIds: [playerId],
    });
  });

  it("is acted on when the request confirms it, and needs no confirming once it has a wallet", async () => {
    const dora = await backend.player({ playerId: "dora" });
    const [exclude, suspend, limit, adjust] = actsOn("Dora", { newPlayer: true });
    for (const act of [exclude, suspend, limit]) expect((await act()).body.known).toBe(false);
    const reinstate = async () => (await backend.staff.tryPost("/admin/players/Dora/reinstate", { reason })).status;
    expect([await reinstate(), await reinstate()]).toEqual([200, 400]);
    expect((await adjust()).body.known).toBe(false);
    for (const act of actsOn("Dora")) expect((await act()).body.known).toBe(true);
    expect(await ante(dora)).toBe("200");
  });

  it("is found among players who were stored without the index", async () => {
    const { db } = backend.runtime;
    await backend.player({ playerId: "émile" });
    const items = await collect(scan(db, "state"));
    const index = items.filter(({ pk }) => /^(spelling|indexed)#/.test(pk));
    await writeAll(
      db,
      index.map(({ pk, sk }) => deleteRecord(db, { pk, sk })),
    );
    for (const act of actsOn("Emile")) expect((await act()).body.similarIds).toEqual(["émile"]);
  });
});

it("holds a player to their first real currency under singleCurrency", async () => {
  const earlier = await backend.player({ playerId: "two" });
  const inDollars = await backend.player({ playerId: "two", currency: "USD" });
  const round = await dealHoldem(inDollars);
  const { staff, url, player } = await backend.another({ singleCurrency: true });
  const again = caller(url, inDollars.token);
  await showDown(again, round);
  expect([await ante(again), await ante(caller(url, earlier.token))]).toEqual(["422 currency-mismatch", "200"]);
  expect(verdict(await staff.tryPost(`${inDollars.walletPath}/withdraw`, { all: true, reference: "out" }))).toBe("200");

  await staff.post("/admin/players/one/setLimit", { currency: "EUR", kind: "loss", period: "day", amount: 0, reason });
  const refused = [
    await staff.tryPost("/admin/players/one/wallets/USD/deposit", { amount: 1, reference: "r" }),
    await staff.tryPost("/admin/sessions", { playerId: "one", currency: "USD" }),
  ];
  expect(refused.map(({ body }) => [body.code, body.currency])).toEqual(Array(2).fill(["currency-mismatch", "EUR"]));
  expect(await ante(await player({ playerId: "one", currency: "FUN" }))).toBe("200");
});

it("suspends a player from new bets and deposits, and reinstating lifts no exclusion", async () => {
  const player = await backend.player();
  const round = await dealHoldem(player);
  const act = (action, body = {}) =>
    backend.staff.post(`/admin/players/${player.playerId}/${action}`, { reason, ...body });
  const session = () => backend.staff.post("/admin/sessions", { playerId: player.playerId, currency: "EUR" });
  expect(await act("suspend")).toMatchObject({ suspended: true });
  await player.post(`${atRound(round)}/fold`);
  const deposit = await backend.staff.tryPost(`${player.walletPath}/deposit`, { amount: 1, reference: "r" });
  expect([await ante(player), verdict(deposit), await session()]).toMatchObject([
    "422 suspended",
    "422 suspended",
    { suspended: true, excluded: false },
  ]);
  await act("reinstate");
  await player.post(`${atRound(await dealHoldem(player))}/fold`);

  await act("suspend");
  await act("exclude", { days: 1 });
  await act("reinstate");
  expect([await ante(player), await session()]).toMatchObject(["422 excluded", { suspended: false, excluded: true }]);
});

it("switches all play off and on, and leaves a game's own switch as it was", async () => {
  const player = await backend.player();
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  const both = async () => [await ante(player), verdict(await player.tryPost(`${MACHINE}/deal`))];
  await backend.staff.post("/admin/games/deuces-wild/disable", { reason });
  await backend.staff.post("/admin/play/disable", { reason: "An outage" });
  expect(await both()).toEqual(["409 game-disabled", "409 game-disabled"]);
  expect((await backend.anyone.get("/games")).games.map(({ enabled }) => enabled)).toEqual([false, false]);
  expect((await backend.staff.get("/admin/games")).play).toMatchObject({
    enabled: false,
    reason: "An outage",
    changedBy: "staff-1",
  });
  await backend.staff.post("/admin/play/enable", { reason });
  expect(await both()).toEqual(["200", "409 game-disabled"]);
});
