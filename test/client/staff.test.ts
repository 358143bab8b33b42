import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { playerClient, staffClient } from "../../client/index.ts";
import { startBackend } from "../support/backend.ts";

let backend;
let staff;
beforeAll(async () => {
  backend = await startBackend();
  staff = staffClient({ url: backend.url, token: backend.staff.token });
});
afterAll(() => backend.stop());

describe("the staff client", () => {
  it("takes a player with an awkward id from deposit to withdrawal", async () => {
    const wallet = { playerId: "Zoë 100% #1?a=b&c", currency: "GBP" };
    await staff.deposit(wallet, { amount: 5000, reference: "in" });
    const { deucesWild } = playerClient({ url: backend.url, token: (await staff.createSession(wallet)).token });
    const { round } = await deucesWild.deal(await deucesWild.insertCoins(await deucesWild.machine(), 100));

    expect((await staff.rounds(wallet.playerId, { currency: "GBP" })).items).toMatchObject([{ id: round.id }]);
    expect((await staff.voidRound(round.id, { reason: "Test" })).round.status).toBe("voided");
    expect((await staff.replay(round.id)).verification.ok).toBe(true);
    expect((await staff.evidence(round.id)).roundId).toBe(round.id);
    await staff.adjust(wallet, { amount: 50, reference: "sorry", reason: "Goodwill", roundId: round.id });
    await staff.closeSessions(wallet);
    await staff.withdraw(wallet, { amount: 5050, reference: "out" });

    expect((await staff.wallet(wallet)).wallet).toEqual({ ...wallet, balance: 0, meter: 0, inPlay: 0 });
    expect((await staff.ledger(wallet, { limit: 1 })).items).toMatchObject([{ reference: "out" }]);
    expect((await staff.statement(wallet, { from: "2027-03-10T01:00:00+01:00" })).statement.adjustments).toBe(50);
  });

  it("runs the floor", async () => {
    const why = { reason: "Test" };
    const { table } = await staff.openTable({ name: "High", currency: "USD", limits: { minAnte: 5000 } });
    expect((await staff.tables({ currency: "USD" })).items).toEqual([table]);
    await staff.disableGame("holdem-bonus", why);
    expect((await staff.games()).games.map(({ enabled }) => enabled)).toEqual([false, true]);
    expect((await staff.enableGame("holdem-bonus", why)).enabled).toBe(true);
    await staff.setLimit({ playerId: "p", currency: "USD" }, { kind: "deposit", period: "day", amount: 0, ...why });
    await staff.exclude("p", { days: null, ...why });
    expect(await staff.protection("p")).toMatchObject({
      exclusion: { until: null },
      wallets: [{ limits: [{ amount: 0 }] }],
    });
  });

  it("reads the books, and follows an export", async () => {
    const period = { from: "2027-03-10", to: "2027-03-10", currency: "EUR" };
    expect(await staff.dailyReport(period)).toMatchObject({ day: "2027-03-10", currency: "EUR" });
    expect((await staff.rtpReport(period)).lines).toEqual([]);
    const { id } = await staff.startExport({ kind: "ledger", ...period });
    expect((await staff.export(id)).kind).toBe("ledger");
    expect((await staff.exports()).items).toMatchObject([{ id }]);
    expect((await staff.exportKey()).publicKey).toContain("BEGIN PUBLIC KEY");
  });

  it("refuses an id that a URL would turn into another route", async () => {
    await expect(staff.rounds("..")).rejects.toMatchObject({ code: "invalid-request" });
  });
});
