import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { playerClient, staffClient } from "../../client/index.ts";
import { ROLES } from "../../functions/core/http/roles.ts";
import { FOR_CASINOS, ROLES_FOR } from "../../web/office/parts/roles.ts";
import { startBackend } from "../support/backend.ts";
import { backofficeRoutes } from "../support/system.ts";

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
    await staff.closeSessions(wallet, { reason: "Asked for" });
    await staff.withdraw(wallet, { amount: 50, reference: "a/b?" });
    await staff.withdraw(wallet, { all: true, reference: "out" });
    expect((await staff.reference(wallet, "a/b?")).entry).toMatchObject({ type: "withdrawal", amount: 50 });
    expect(await staff.player(wallet.playerId)).toMatchObject({ known: true, wallets: [wallet] });

    expect((await staff.wallet(wallet)).wallet).toEqual({ ...wallet, balance: 0, meter: 0, inPlay: 0 });
    expect((await staff.ledger(wallet, { limit: 1 })).items).toMatchObject([{ reference: "out" }]);
    expect((await staff.statement(wallet, { from: "2027-03-10T01:00:00+01:00" })).statement.adjustments).toBe(50);
  });

  it("runs the floor", async () => {
    const why = { reason: "Test" };
    const { table } = await staff.openTable({ name: "High", currency: "USD", limits: { minAnte: 5000 } });
    expect((await staff.tables({ currency: "USD" })).items).toEqual([table]);
    expect((await staff.changeTable(table.id, { waitSeconds: 5, ...why })).table.waitSeconds).toBe(5);
    await staff.closeTable(table.id, why);
    expect((await staff.table(table.id)).table.closed).toBe(true);
    expect((await staff.disablePlay(why)).enabled).toBe(false);
    expect((await staff.enablePlay(why)).enabled).toBe(true);
    expect((await staff.suspend("p", why)).suspended).toBe(true);
    expect((await staff.reinstate("p", why)).suspended).toBe(false);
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
    expect(await staff.reportCsv("games", period)).toMatch(/^game,.*\r?\n.*No play in EUR on 2027-03-10/);
    await expect(staff.reportCsv("daily", { currency: "NONE" })).rejects.toMatchObject({ code: "invalid-request" });
    const { id } = await staff.startExport({ kind: "ledger", ...period });
    expect((await staff.export(id)).kind).toBe("ledger");
    expect((await staff.exports()).items).toMatchObject([{ id }]);
    expect((await staff.exportKey()).publicKey).toContain("BEGIN PUBLIC KEY");
  });

  it("has a method for every staff route, which the back office offers to that route's roles", async () => {
    const routes = backofficeRoutes.filter(({ path }) => path.startsWith("/v1/admin/"));
    const reached = new Map();
    // Serves as an id, a wallet, a transaction and a query alike.
    const anything = Object.assign(Object("x"), { playerId: "x", currency: "x", platform: "x", id: "x" });
    for (const name of Object.keys(staff)) {
      const fetch = async (url, { method }) => {
        const asked = `${method} ${new URL(url).pathname}`;
        const fits = (route) => new RegExp(`^${route.method} ${route.path.replace(/\{\w+\}/g, "[x-]")}$`).test(asked);
        reached.set(name, routes.find(fits));
        return Response.json({});
      };
      await staffClient({ url: backend.url, token: "", fetch, attempts: 1 })
        [name](anything, {})
        ?.catch?.(() => {});
    }
    expect(routes.filter((route) => ![...reached.values()].includes(route)).map(({ path }) => path)).toEqual([]);

    // Sessions are for a casino's own programs.
    const guarded = [...reached].filter(
      ([name, route]) => route?.access.length < ROLES.length && name !== "createSession",
    );
    expect(ROLES_FOR).toEqual(Object.fromEntries(guarded.map(([name, { access }]) => [name, access])));
    expect(FOR_CASINOS).toEqual(guarded.flatMap(([name, { scoped }]) => (scoped ? name : [])).sort());
  });

  it("refuses an id that a URL would turn into another route", async () => {
    await expect(staff.rounds("..")).rejects.toMatchObject({ code: "invalid-request" });
  });
});
