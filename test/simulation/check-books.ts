import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { parse } from "csv-parse/sync";
import { exportOf } from "./bookkeepers.ts";
import { dayIn } from "./days.ts";
import { freeRoundEnds } from "./free-rounds.ts";
import { GAMES, gameOf } from "./games.ts";

const sum = (entries) => entries.reduce((total, { amount }) => total + amount, 0);
const net = (entries, pocket) =>
  sum(entries.filter(({ to }) => to === pocket)) - sum(entries.filter(({ from }) => from === pocket));
const fundsAfter = (entries) => ({
  balance: net(entries, "balance"),
  meter: net(entries, "meter"),
  inPlay: net(entries, "inPlay"),
});
const ofType = (entries, type) => entries.filter(({ entry }) => entry === type);

function cashOf(entries) {
  const [deposits, withdrawals] = [sum(ofType(entries, "deposit")), sum(ofType(entries, "withdrawal"))];
  const [platformIn, platformOut] = [sum(ofType(entries, "platform-in")), sum(ofType(entries, "platform-out"))];
  return { deposits, withdrawals, adjustments: net(ofType(entries, "adjustment"), "balance"), platformIn, platformOut };
}

const freePaidIn = (entries) => sum(ofType(entries, "free-win")) - sum(ofType(entries, "free-void"));

function playOf(entries) {
  return {
    staked: sum(ofType(entries, "collect")),
    paid: sum(ofType(entries, "payout")),
    voidedStakes: sum(ofType(entries, "void").filter(({ from }) => from === "house")),
    voidedPayouts: sum(ofType(entries, "void").filter(({ to }) => to === "house")),
  };
}

const pick = (object, like) => Object.fromEntries(Object.keys(like).map((name) => [name, object?.[name] ?? 0]));

function expectSame(world, what, found, expected) {
  if (!isDeepStrictEqual(found, expected))
    world.violation("books", `${what} has ${JSON.stringify(found)}, and the events give ${JSON.stringify(expected)}`);
}

/** A day that was reported as final at any time during the run must match too. */
function checkReport(world, entries, report) {
  const { day, currency } = report;
  const inCurrency = entries.filter((entry) => entry.currency === currency);
  const today = inCurrency.filter((entry) => entry.day === day);
  const expected = {
    final: true,
    ...cashOf(today),
    freePaid: freePaidIn(today),
    players: new Set(ofType(today, "collect").map(({ playerId }) => playerId)).size,
    opening: fundsAfter(inCurrency.filter((entry) => entry.day < day)),
    closing: fundsAfter(inCurrency.filter((entry) => entry.day <= day)),
  };
  expectSame(world, `the ${currency} report of ${day}`, pick(report, expected), expected);
  for (const game of GAMES) {
    const own = today.filter(({ roundId }) => roundId && gameOf(roundId) === game);
    const play = { ...playOf(own), liveVoidedStakes: sum(ofType(own, "void").filter(({ from }) => from === "inPlay")) };
    const line = report.games.find((each) => each.game === game);
    expectSame(world, `${game} in the ${currency} report of ${day}`, pick(line, play), play);
  }
}

async function rowsOf(world, staff, terms) {
  const files = await exportOf(world, staff, terms);
  const manifest = JSON.parse(files.pop());
  const rows = files.flatMap((bytes) =>
    terms.format === "csv"
      ? parse(bytes, { bom: true, columns: true })
      : String(bytes)
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line)),
  );
  const hashes = files.map((bytes) => createHash("sha256").update(bytes).digest("hex"));
  const listed = [manifest.rows, manifest.files.map(({ sha256 }) => sha256)];
  expectSame(world, `the manifest of ${terms.kind}`, listed, [rows.length, hashes]);
  return rows;
}

function seatRows(all, _journal, world) {
  const entries = all.filter(({ entry }) => !entry.startsWith("free-"));
  const free = freeRoundEnds(world)
    .filter(({ paid }) => paid !== null)
    .map(({ roundId, playerId, type, at, paid }) => {
      const row = type === "free-round-settled" ? ["settlement", paid] : ["reversal", 0 - paid];
      return [roundId, playerId, row[0], dayIn(world, at), 0, 0, row[1]];
    });
  const seats = new Map();
  for (const entry of entries.filter(({ roundId, from, to }) => roundId && [from, to].includes("house"))) {
    const key = [entry.roundId, entry.playerId, entry.entry === "void" ? "reversal" : "settlement", entry.day].join();
    seats.set(key, [...(seats.get(key) ?? []), entry]);
  }
  const paidFor = [...seats].map(([key, own]) => {
    const { staked, paid, voidedStakes, voidedPayouts } = playOf(own);
    return [key, staked - voidedStakes, paid - voidedPayouts, 0];
  });
  return [...paidFor, ...free];
}

function walletRows(entries, journal) {
  const wallets = new Set([...entries, ...journal.opened()].map(({ currency, playerId }) => `${currency},${playerId}`));
  return [...wallets].map((wallet) => {
    const own = entries.filter(({ currency, playerId }) => `${currency},${playerId}` === wallet);
    const unknown = journal.opened().some((each) => each.platform && wallet === `${each.currency},${each.playerId}`);
    const funds = { ...fundsAfter(own), ...(unknown && { balance: null }) };
    return [wallet, ...Object.values({ ...cashOf(own), ...playOf(own), ...funds }), freePaidIn(own)];
  });
}

const voidRows = ({ rounds }) =>
  [...rounds.values()]
    .filter(({ status, currency }) => status === "voided" && currency !== "FUN")
    .flatMap(({ id, seats }) => [...seats.values()].map(({ playerId }) => [id, playerId]));

/** For each kind: the columns that are compared, and what the real-money events give for them. */
const SHEETS = {
  ledger: {
    columns: "day currency type amount from to balance meter inPlay",
    expected: (entries) =>
      entries.map((e) => [
        e.day,
        e.currency,
        e.entry,
        e.amount,
        e.from,
        e.to,
        ...e.after.with(0, e.platform ? null : e.after[0]),
      ]),
  },
  rounds: { columns: "roundId playerId type day staked paid freePaid", expected: seatRows },
  balances: {
    columns:
      "currency playerId deposits withdrawals adjustments platformIn platformOut staked paid voidedStakes voidedPayouts closingBalance closingMeter closingInPlay freePaid",
    expected: walletRows,
  },
  "significant-events": { columns: "roundId playerId", only: "void", expected: (_, journal) => voidRows(journal) },
};

function bookedEntries(world) {
  return world.journal.entries().map((entry) => ({ ...entry, day: dayIn(world, entry.at) }));
}

export async function checkReports(world, staff) {
  const entries = bookedEntries(world);
  for (const query of new Set(entries.map(({ day, currency }) => `day=${day}&currency=${currency}`)))
    checkReport(world, entries, (await staff.get(`/admin/reports/daily?${query}`)).body);
  for (const report of world.finalReports) checkReport(world, entries, report);
}

export async function checkExport(world, staff, kind) {
  const { columns, expected, only } = SHEETS[kind];
  const entries = bookedEntries(world).filter(({ currency }) => currency !== "FUN");
  const period = { from: dayIn(world, world.startedAt - 86_400_000), to: dayIn(world, world.scheduler.now()) };
  // CSV marks ids that look like formulas, so only the sheet that is compared without them comes as CSV.
  const rows = await rowsOf(world, staff, { kind, ...period, format: kind === "ledger" ? "csv" : "jsonl" });
  const found = rows
    .filter(({ type }) => !only || type === only)
    .map((row) => columns.split(" ").map((name) => row[name]));
  const [has, wanted] = [found, expected(entries, world.journal, world)].map((lines) => lines.map(String).sort());
  const place = [...has, undefined].findIndex((line, index) => line !== wanted[index]);
  if (place >= 0) expectSame(world, `row ${place} of the sorted ${kind} export`, has[place], wanted[place]);
}

export const EXPORTS = Object.keys(SHEETS);
