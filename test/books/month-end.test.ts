import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { checkProjections } from "../../functions/features/reports/projector/check.ts";
import { startBackend } from "../support/backend.ts";
import { everything, verdict } from "../support/callers.ts";
import {
  dealDeucesWild,
  dealHoldem,
  dealShared,
  playDeucesWild,
  playHoldem,
  seatPlayers,
  showDown,
  showDownShared,
} from "../support/rounds.ts";
import { daily, expectEquation, exported, hideFromIndex, intercept, sum } from "./reading.ts";

const FIGURES = ["staked", "paid", "voidedStakes", "voidedPayouts"];
const POCKETS = { balance: "Balance", meter: "Meter", inPlay: "InPlay" };

describe("the books across a month's end in Malta", () => {
  let backend, ann, dormant, table, voided, liveVoided, spanning, shared, early, beforeLate, whenFinal;
  const moveTo = (time) => {
    backend.clock.now = Date.parse(`${time}+01:00`);
  };

  beforeAll(async () => {
    const config = { reportTimeZone: "Europe/Malta", significantTransfer: 200_000, operator: "Café Royal" };
    backend = await startBackend({ config, start: Date.parse("2027-01-29T12:00:00Z") });
    const { staff } = backend;
    dormant = await backend.player({ playerId: "dormant", balance: 777 });

    moveTo("2027-01-31T20:00:00");
    ann = await backend.player({ playerId: "ann", balance: 200_000 });
    voided = (await playHoldem(ann, { ante: 1000, bonus: 500 })).round;
    await playDeucesWild(ann);
    await playDeucesWild(await backend.player({ currency: "FUN" }));
    await playDeucesWild(await backend.player({ currency: "USD" }));
    await staff.post(`${ann.walletPath}/withdraw`, { amount: 1234, reference: "w" });
    await staff.post(`${ann.walletPath}/adjust`, { amount: -50, reference: "a", reason: "A correction" });
    liveVoided = await dealDeucesWild(ann);
    await staff.post(`/admin/rounds/${liveVoided.id}/void`, { reason: "Stuck" });
    early = await daily(backend, "day=2027-01-31");

    moveTo("2027-01-31T23:59:58");
    spanning = await dealHoldem(ann, { ante: 2000 });
    table = await seatPlayers(backend, 2);
    const dealt = await dealShared(table);
    // The first seat's own transaction never gets through, as if the function had died after the showdown.
    const stepAside = intercept(backend.db, (command, input, send) => {
      const text = command === "TransactWriteItemsCommand" ? JSON.stringify(input) : "";
      const lost = text.includes("seat-paid") && !text.includes("round-settled");
      return lost ? Promise.reject(Object.assign(new Error("died"), { name: "AccessDeniedException" })) : send();
    });
    shared = await showDownShared(table, dealt);
    stepAside();

    const reveal = hideFromIndex(backend.db, ({ stream }) => stream === "account#late");
    await backend.player({ playerId: "late", balance: 4321 });
    moveTo("2027-02-01T00:02:00");
    await backend.jobs.timekeeper();
    spanning = (await showDown(ann, spanning)).round;
    beforeLate = await daily(backend, "day=2027-01-31");
    reveal();

    moveTo("2027-02-01T00:05:00");
    whenFinal = await daily(backend, "day=2027-01-31");
    moveTo("2027-02-02T09:00:00");
    await staff.post(`/admin/rounds/${voided.id}/void`, { reason: "A complaint" });
    await staff.post(`/admin/rounds/${shared.id}/void`, { reason: "Collusion" });
    moveTo("2027-02-03T09:00:00");
  });
  afterAll(() => backend.stop());

  it("reports play at once, and calls the day final only when a late commit can no longer come", () => {
    expect(early).toMatchObject({ final: false, deposits: 200_000, withdrawals: 1234, adjustments: -50 });
    expect(early.games).toMatchObject([
      { game: "holdem-bonus", rounds: 1, staked: 3500, paid: voided.seats[0].paid },
      { game: "deuces-wild", rounds: 1, staked: 500, voids: 0, voidedStakes: 0 },
    ]);
    expect(beforeLate).toMatchObject({ final: false, deposits: 400_000 });
    expect(whenFinal).toMatchObject({ final: true, deposits: 404_321, opening: { balance: 777, meter: 0, inPlay: 0 } });
  });

  it("leaves a final day as it was after later voids", async () => {
    expect(await daily(backend, "day=2027-01-31")).toEqual({ ...whenFinal, createdAt: expect.any(String) });
    const paid = voided.seats[0].paid + sum(shared.seats, "paid");
    expect((await daily(backend, "day=2027-02-02")).games).toMatchObject([
      { game: "holdem-bonus", rounds: 0, staked: 0, paid: 0, voids: 2, voidedStakes: 9500, voidedPayouts: paid },
    ]);
  });

  it("keeps in play at midnight an open round's stake, and that of a seat not yet paid", async () => {
    expect(whenFinal.closing.inPlay).toBe(2000 + 3000);
    const next = await daily(backend, "day=2027-02-01");
    expect(next.opening).toEqual(whenFinal.closing);
    const paid = spanning.seats[0].paid + shared.seats[0].paid;
    expect(next.games).toMatchObject([{ rounds: 1, staked: 6000 + 3000, paid }]);
    expect(next.closing.inPlay).toBe(0);
  });

  it.each([
    ["2027-01-30", "2027-01-30"],
    ["2027-01-31", "2027-01-31"],
    ["2027-02-01", "2027-02-01"],
    ["2027-02-02", "2027-02-02"],
    ["2027-01-01", "2027-01-31"],
    ["2027-02-01", "2027-02-28"],
  ])("has the report and all exports agree from %s to %s", async (from, to) => {
    const report = await daily(backend, `from=${from}&to=${to}`);
    expectEquation(report);
    const get = (kind) => exported(backend, kind, from, to, { currency: "EUR" });
    const [rounds, ledger, balances] = [await get("rounds"), await get("ledger"), await get("balances")];
    const entries = (wanted) => ledger.rows.filter(wanted);

    for (const figure of FIGURES) {
      const expected = sum(report.games, figure);
      expect(sum(balances.rows, figure)).toBe(expected);
      for (const { manifest } of [rounds, ledger, balances]) expect(manifest.totals.EUR?.[figure] ?? 0).toBe(expected);
    }
    for (const { game, staked, paid, voidedStakes, voidedPayouts } of report.games) {
      const rows = rounds.rows.filter((row) => row.game === game);
      expect([sum(rows, "staked"), sum(rows, "paid")]).toEqual([staked - voidedStakes, paid - voidedPayouts]);
    }
    for (const figure of ["deposits", "withdrawals", "adjustments"]) {
      expect(sum(balances.rows, figure)).toBe(report[figure]);
      expect(ledger.manifest.totals.EUR?.[figure] ?? 0).toBe(report[figure]);
    }
    for (const [pocket, column] of Object.entries(POCKETS)) {
      expect(sum(balances.rows, `opening${column}`)).toBe(report.opening[pocket]);
      expect(sum(balances.rows, `closing${column}`)).toBe(report.closing[pocket]);
      const [into, outOf] = [entries((row) => row.to === pocket), entries((row) => row.from === pocket)];
      expect(sum(into, "amount") - sum(outOf, "amount")).toBe(report.closing[pocket] - report.opening[pocket]);
    }
    expect(balances.rows).toContainEqual(expect.objectContaining({ playerId: dormant.playerId, closingBalance: 777 }));
    expect(ledger.manifest).toMatchObject({ operator: "Café Royal", timeZone: "Europe/Malta", final: report.final });
    expect(report.final).toBe(to !== "2027-02-28");
  });

  it("exports a row for each seat, and a reversal for the void of a settled round only", async () => {
    const { rows } = await exported(backend, "rounds", "2027-01-01", "2027-02-28");
    const of = ({ id }) => rows.filter(({ roundId }) => roundId === id).map((row) => [row.day, row.type, row.staked]);
    expect(of(voided)).toEqual([
      ["2027-01-31", "settlement", 3500],
      ["2027-02-02", "reversal", -3500],
    ]);
    expect(of(spanning)).toEqual([["2027-02-01", "settlement", 6000]]);
    expect(of(shared).map(([day]) => day)).toEqual(["2027-01-31", "2027-02-01", "2027-02-02", "2027-02-02"]);
    expect(of(liveVoided)).toEqual([]);
    expect(new Set(rows.map(({ currency }) => currency))).toEqual(new Set(["EUR", "USD"]));
    expect((await exported(backend, "rounds", "2027-01-31", "2027-01-31", { currency: "FUN" })).rows).toHaveLength(1);
  });

  it("exports one player's books as the API shows them", async () => {
    const get = async (kind) => (await exported(backend, kind, "2027-01-31", "2027-02-02", { playerId: "ann" })).rows;
    const listed = (await everything(backend.staff, `${ann.walletPath}/ledger`)).reverse();
    expect(await get("ledger")).toMatchObject(listed.map(({ actor, ...entry }) => ({ ...entry, actor: actor.kind })));
    expect(await get("balances")).toMatchObject([{ playerId: "ann", closingBalance: listed.at(-1).balance }]);
    expect((await get("rounds")).map(({ playerId }) => playerId)).toEqual(["ann", "ann", "ann", "ann"]);
  });

  it("says so when a day had no play", async () => {
    expect(await daily(backend, "day=2027-01-30")).toMatchObject({
      games: [],
      note: "No play in EUR on 2027-01-30.",
      closing: { balance: 777 },
    });
    expect((await daily(backend, "day=2031-01-01")).opening).toEqual((await daily(backend, "day=2027-02-03")).closing);
  });

  it("finds the projections equal to the events", async () => {
    expect(await checkProjections(backend.runtime)).toEqual([]);
  });

  it.each([
    "day=2027-02-30&currency=EUR",
    "day=2027-01-31",
    "day=2027-01-31&to=2027-02-01&currency=EUR",
    "from=2027-02-02&to=2027-02-01&currency=EUR",
  ])("refuses the report for %s", async (query) => {
    expect(verdict(await backend.staff.tryGet(`/admin/reports/daily?${query}`))).toBe("400 invalid-request");
  });
});
