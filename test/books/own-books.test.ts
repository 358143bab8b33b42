import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { EXPORT_KINDS } from "../../domain/books/export-terms.ts";
import { readProgress } from "../../functions/features/reports/records.ts";
import { listSignificant } from "../../functions/features/significant-events/list.ts";
import { putRecord, transact } from "../../functions/store/transaction.ts";
import { startCasino } from "../platforms/casino.ts";
import { everything, verdict } from "../support/callers.ts";
import { dealShared, playDeucesWild, playHoldem, showDownShared } from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";
import { exported, sum } from "./reading.ts";

const TODAY = "2027-03-10";
const DAYS = { from: TODAY, to: TODAY };
const REASON = { reason: "A test" };
/** Whatever would tell acme's staff of the casino `other`, its player, or the transfer wallet with an id like theirs. */
const OF_OTHERS = /other|olga|impostor/;

let casino, acme, other, anna, olga, shared;

const staffAt = (...platforms) =>
  casino.staffWith(
    platforms.map((platform) => `platform:${platform}:operator`),
    `staff-of-${platforms.join("-")}`,
  );
const exportBy = (staff, kind, terms = {}) => exported({ ...casino, staff }, kind, TODAY, TODAY, terms);
const eventsFor = (staff, query = "") => everything(staff, `/admin/significant-events?limit=3${query}`);

beforeAll(async () => {
  const first = await startCasino();
  // A transfer wallet can have such an id if it is older than the platform.
  const earlier = await first.another({ currencies: first.settings.currencies });
  const impostor = await earlier.player({ playerId: "acme:impostor" });
  const { platforms } = first.settings;
  const own = {
    ...platforms.acme,
    payTable: "not-so-ugly-v1",
    webhooks: { crm: { url: `${platforms.acme.walletUrl}/hook` } },
  };
  const settings = {
    ...first.settings,
    platforms: { acme: own, other: { ...platforms.other, games: ["holdem-bonus"] } },
  };
  casino = { ...first, ...(await first.another(settings)), stop: first.stop };
  [acme, other] = [staffAt("acme"), staffAt("other")];
  anna = await casino.launch({ user: "anna", sub_partner_id: "north" });
  olga = await casino.launch({ user: "olga", platform: "other", game_code: "holdem-bonus" });

  await playDeucesWild(anna);
  await playHoldem(olga);
  const { table } = await casino.staff.post("/admin/tables", { name: "For all", currency: "EUR" });
  const seated = { path: `/holdem/tables/${table.id}`, players: [olga, anna, impostor] };
  for (const player of seated.players) await player.post(`${seated.path}/join`);
  shared = await showDownShared(seated, await dealShared(seated));
  await casino.staff.post(`/admin/rounds/${shared.id}/void`, REASON);
  for (const platform of ["acme", "other"]) {
    await casino.work(0, platform);
    await casino.staff.post(`/admin/platforms/${platform}/key/publish`, REASON);
  }
  await casino.staff.post("/admin/webhooks/acme:crm/rotate", REASON);
});
afterAll(() => casino.stop());

describe("the reports of a casino's own staff", () => {
  it.each(["daily", "games", "rtp"])("are their casino's part of %s, and another's is not found", async (name) => {
    const path = `/admin/reports/${name}?currency=EUR`;
    expect(await acme.get(path)).toEqual(await casino.staff.get(`${path}&platform=acme`));
    expect((await acme.tryGet(`${path}&format=csv`)).text).toBe(
      (await casino.staff.tryGet(`${path}&format=csv&platform=acme`)).text,
    );
    for (const platform of ["other", "unknown"]) {
      const answer = await acme.tryGet(`${path}&platform=${platform}`);
      expect([verdict(answer), answer.body.detail]).toEqual(["404 not-found", "There is no such platform."]);
    }
  });

  it("count their own seat of a shared round", async () => {
    const { games, players } = await acme.get("/admin/reports/daily?currency=EUR");
    expect([players, games[0]]).toMatchObject([1, { game: "holdem-bonus", staked: 3000, voidedStakes: 3000 }]);
  });

  it("say which rules and games their casino offers, and the deployment's which any casino does", async () => {
    const statuses = async (staff) => {
      const { lines } = await staff.get("/admin/reports/games?currency=EUR");
      return lines.filter(({ game }) => game === "deuces-wild").map((line) => `${line.rulesVersion} ${line.status}`);
    };
    expect(await statuses(acme)).toEqual(["not-so-ugly-v1 offered", "standard-v1 retired"]);
    expect(await statuses(other)).toEqual(["standard-v1 retired"]);
    expect(await statuses(casino.staff)).toEqual(["not-so-ugly-v1 offered", "standard-v1 offered"]);
  });

  it("need `platform` from someone who works for two", async () => {
    const both = staffAt("acme", "other");
    expect((await both.tryGet("/admin/reports/daily?currency=EUR")).text).toContain("must be one of acme, other");
    expect((await both.get("/admin/reports/daily?currency=EUR&platform=other")).platform).toBe("other");
  });
});

describe("their significant events", () => {
  it("are those of their players, settings, keys and webhooks", async () => {
    const events = await eventsFor(acme);
    expect(JSON.stringify(events)).not.toMatch(OF_OTHERS);
    expect(new Set(events.map(({ type }) => type))).toEqual(
      new Set(["void", "setting-changed", "platform-key-published", "webhook-secret-rotated"]),
    );
    expect(await eventsFor(casino.staff, "&platform=acme")).toEqual(events);
    expect(await eventsFor(acme, "&type=void")).toMatchObject([{ playerId: anna.playerId, roundId: shared.id }]);
  });

  it("leave out another's under every filter", async () => {
    for (const id of [olga.playerId, "acme:impostor"]) {
      expect(await eventsFor(casino.staff, `&playerId=${id}`)).toHaveLength(1);
      expect(await eventsFor(acme, `&playerId=${id}`)).toEqual([]);
    }
    expect(await eventsFor(acme, `&roundId=${shared.id}`)).toHaveLength(1);
    expect(await eventsFor(acme, "&type=table-opened")).toEqual([]);
    expect(verdict(await acme.tryGet("/admin/significant-events?platform=other"))).toBe("404 not-found");
  });

  it("are both casinos' for someone who works for two", async () => {
    const voids = await eventsFor(staffAt("acme", "other"), "&type=void");
    expect(voids.map(({ playerId }) => playerId).sort()).toEqual([anna.playerId, olga.playerId]);
  });

  it("come from their casino's own list, except while an upgrade is still filling that", async () => {
    const { db, runtime } = casino;
    async function read() {
      const { calls, result } = await usageOf(db, () =>
        listSignificant({ ...runtime, catchUp: undefined }, ["acme"], { limit: 200 }),
      );
      return [/significant#[^"]*/.exec(JSON.stringify(calls))[0], result.items];
    }
    const [list, items] = await read();
    expect(list).toBe("significant#platform#acme");
    const progress = await readProgress(db);
    await transact(db, [putRecord(db, { ...progress, tag: progress.tag.slice(0, progress.tag.lastIndexOf(",")) })]);
    expect(await read()).toEqual(["significant#real-money", items]);
  });
});

describe("their exports", () => {
  it.each(EXPORT_KINDS)("have nothing of anyone else in %s, though they sat at one table", async (kind) => {
    const terms = kind === "player-data" ? { playerId: anna.playerId, from: undefined, to: undefined } : {};
    const { rows, manifest } = await exportBy(acme, kind, terms);
    expect(manifest.platform).toBe("acme");
    expect(JSON.stringify(rows)).toContain(kind === "balances" ? anna.playerId : shared.id);
    expect(JSON.stringify([rows, manifest])).not.toMatch(OF_OTHERS);
  });

  it("name the sub-partner, so that a statement can be checked against them", async () => {
    const { rows } = await exportBy(acme, "rounds");
    expect(new Set(rows.map(({ subPartner }) => subPartner))).toEqual(new Set(["north"]));
    const statement = await acme.get("/admin/platforms/acme/statement");
    expect(sum(statement.rows, "ggr")).toBe(sum(rows, "staked") - sum(rows, "paid"));
    expect((await exportBy(acme, "platform-transactions")).rows[0].subPartner).toBe("north");
  });

  it("cannot be asked for of another casino or its player, or tell whether those exist", async () => {
    const before = await everything(casino.staff, "/admin/exports");
    const ask = (terms) => acme.tryPost("/admin/exports", terms);
    for (const platform of ["other", "unknown"])
      expect(verdict(await ask({ kind: "rounds", ...DAYS, platform }))).toBe("404 not-found");
    const details = new Set();
    for (const playerId of [olga.playerId, "acme:impostor", "other:nobody"]) {
      for (const terms of [{ kind: "ledger", ...DAYS }, { kind: "player-data" }]) {
        const answer = await ask({ ...terms, playerId });
        expect(verdict(answer)).toBe("404 not-found");
        details.add(answer.body.detail);
      }
    }
    expect(details.size).toBe(1);
    expect(await everything(casino.staff, "/admin/exports")).toHaveLength(before.length);
  });

  it("cannot be listed or read by another casino, which so gets no link to their files", async () => {
    const [theirs, studios] = [await exportBy(other, "rounds"), await exportBy(casino.staff, "rounds")];
    const idsFor = async (staff, query = "") =>
      (await everything(staff, `/admin/exports?limit=2${query}`)).map(({ id }) => id);
    expect(await idsFor(other)).toEqual([theirs.job.id]);
    expect(await idsFor(casino.staff, "&platform=other")).toEqual([theirs.job.id]);
    const [all, own] = [await idsFor(casino.staff), await idsFor(acme)];
    expect(all).toEqual([studios.job.id, theirs.job.id, ...own]);
    for (const id of [own[0], studios.job.id])
      expect(verdict(await other.tryGet(`/admin/exports/${id}`))).toBe("404 not-found");
    expect(verdict(await other.tryGet("/admin/exports?platform=acme"))).toBe("404 not-found");
    expect(await eventsFor(other, "&type=export")).toMatchObject([
      { reference: theirs.job.id, actorId: "staff-of-other" },
    ]);
    expect((await other.get("/admin/exports/public-key")).publicKey).toBe(theirs.manifest.publicKey);
  });
});
