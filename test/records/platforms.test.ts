import { afterAll, beforeAll, expect, it } from "vitest";
import { daily, expectEquation, exported, sum } from "../books/reading.ts";
import { startCasino } from "../platforms/casino.ts";
import { everything } from "../support/callers.ts";
import {
  atRound,
  dealHoldem,
  dealShared,
  MACHINE,
  playDeucesWild,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";

const TODAY = "2027-03-10";
const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];

let casino;
let [ann, bob, other, namesake, hand, shared] = [];

const cut = async (kind) => (await exported(casino, kind, TODAY, TODAY, { platform: "acme" })).rows;
const playersIn = (rows) => [...new Set(rows.map(({ playerId }) => playerId))].sort();

beforeAll(async () => {
  casino = await startCasino({ config: { significantWager: 500 } });
  // A transfer wallet from before the platform was added can have an id of its form.
  namesake = await (await casino.another({ significantWager: 500 })).player({ playerId: "acme:cy" });
  [ann, bob] = [await casino.launch({ user: "ann" }), await casino.launch({ user: "bob" })];
  other = await casino.launch({ user: "ann", platform: "other" });
  await playDeucesWild(namesake);
  hand = (await ann.post(`${atRound((await ann.post(...DEAL)).round)}/draw`, { positions: [] })).round;

  const table = { ...(await seatPlayers(casino, 0)), players: [ann, bob, other] };
  for (const player of table.players) await player.post(`${table.path}/join`);
  shared = await showDownShared(table, await dealShared(table));
  await casino.staff.post(`/admin/rounds/${(await dealHoldem(bob)).id}/void`, { reason: "Misdeal" });
  await dealHoldem(bob, { ante: 2000 });
  casino.wallet.next("bet", "RS_ERROR_UNKNOWN", "RS_ERROR_DUPLICATE_TRANSACTION");
  for (let bet = 0; bet < 2; bet++) await ann.tryPost(...DEAL);
  await casino.work();
});
afterAll(() => casino.stop());

it("holds the equation in all and for one platform, whose part agrees with the casino's own books", async () => {
  const [all, acme] = [await daily(casino, `day=${TODAY}`), await daily(casino, `day=${TODAY}&platform=acme`)];
  for (const report of [all, acme]) expectEquation(report);
  expect(all).toMatchObject({ players: 4, deposits: 100_000 });
  expect(acme).toMatchObject({ platform: "acme", players: 2, deposits: 0, closing: { balance: 0, inPlay: 2000 } });
  expect(acme.platformOut - acme.platformIn).toBe(ann.gain() + bob.gain());
  expect(all.platformOut - all.platformIn).toBe(ann.gain() + bob.gain() + other.gain());
});

it("counts a shared round once for a platform, with its own players' money only", async () => {
  const seats = shared.seats.slice(0, 2);
  const figures = { rounds: 1, staked: sum(seats, "staked"), paid: sum(seats, "paid") };
  const report = (name) => casino.staff.get(`/admin/reports/${name}?currency=EUR&platform=acme`);
  const { lines } = await report("games");
  expect(lines.find(({ rulesVersion }) => rulesVersion === shared.rulesVersion)).toMatchObject(figures);
  expect([sum(lines, "inPlay"), sum(lines, "liveVoidedStakes")]).toEqual([2000, 1000]);
  expect((await report("rtp")).lines).toMatchObject([{ rounds: 1, paid: hand.paid }, figures]);
});

it("has the platform's terms in a statement and in the balances", async () => {
  const { statement } = await casino.staff.get(`${ann.walletPath}/statement`);
  const terms = { platformIn: 500 + shared.seats[0].staked, platformOut: hand.paid + shared.seats[0].paid };
  expect(statement).toMatchObject(terms);
  const row = (await cut("balances")).find(({ playerId }) => playerId === ann.playerId);
  expect(row).toMatchObject(terms);
  expect(Object.keys(row).slice(-5)).toEqual(["closingInPlay", "platformIn", "platformOut", "platform", "freePaid"]);
});

it.each(["rounds", "ledger", "balances", "game-play"])("cuts the %s export by platform", async (kind) => {
  expect(playersIn(await cut(kind))).toEqual(["acme:ann", "acme:bob"]);
});

it("cuts the significant events' export to a platform's players, settings and exports", async () => {
  const rows = await cut("significant-events");
  expect(playersIn(rows)).toEqual(["acme:ann", "acme:bob", null]);
  for (const { after } of rows.filter(({ playerId }) => playerId === null))
    expect(JSON.stringify(after)).toMatch(/^{"platforms\.acme\.|"platform":"acme"/);
});

it("cuts the lists by platform", async () => {
  const list = (name) => everything(casino.staff, `/admin/${name}?platform=other`);
  expect((await list("rounds")).map(({ id }) => id)).toEqual([shared.id]);
  const events = await list("significant-events");
  expect(playersIn(events)).toEqual([null, other.playerId]);
  for (const { after } of events.filter(({ playerId }) => playerId === null))
    expect(Object.keys(after)).toEqual([expect.stringMatching(/^platforms\.other\./)]);
});

it("exports every transaction that the casino was sent, once, with its outcome", async () => {
  const rows = await cut("platform-transactions");
  const sent = new Set([...ann.transactions(), ...bob.transactions()].map((call) => call.transaction_uuid));
  expect(rows.map(({ id }) => id).sort()).toEqual([...sent].sort());
  const outside = rows.filter(({ inLedger }) => !inLedger).map(({ type, status }) => `${type} ${status}`);
  expect(outside.sort()).toEqual(["bet abandoned", "bet stuck", "rollback pending"]);
  const moved = rows
    .filter(({ status }) => status === "confirmed")
    .map(({ type, undoes, amount }) => (type === "win" || undoes === "bet" ? amount : -amount));
  expect(moved.reduce((all, amount) => all + amount)).toBe(ann.gain() + bob.gain());
});
