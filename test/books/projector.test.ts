import { DeleteCommand, PutCommand, ScanCommand } from "@aws-sdk/lib-dynamodb";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sequencer } from "../../functions/features/log/sequencer.ts";
import { checkProjections } from "../../functions/features/reports/projector/check.ts";
import { project } from "../../functions/features/reports/projector/project.ts";
import { rebuild } from "../../functions/features/reports/projector/rebuild.ts";
import { deleteRecord, transact } from "../../functions/store/transaction.ts";
import { startBackend } from "../support/backend.ts";
import { dealShared, playDeucesWild, playHoldem, seatPlayers, showDownShared } from "../support/rounds.ts";
import { daily, expectEquation, intercept } from "./reading.ts";

const DAYS = "from=2027-03-10&to=2027-03-11";

describe("the projections", () => {
  let backend, runtime, db, expected, player;

  const items = async (prefix = "books#") => {
    const { Items } = await db.client.send(new ScanCommand({ TableName: db.tables.state }));
    return Items.filter(({ pk }) => pk.startsWith(prefix));
  };
  const put = (Item) => db.client.send(new PutCommand({ TableName: db.tables.state, Item }));
  const remove = ({ pk, sk }) => db.client.send(new DeleteCommand({ TableName: db.tables.state, Key: { pk, sk } }));
  const wipe = async () =>
    transact(
      db,
      (await items()).map(({ pk, sk }) => deleteRecord(db, { pk, sk })),
    );
  const reports = async () => {
    const books = [await daily(backend, DAYS), await backend.staff.get(`/admin/reports/rtp?${DAYS}&currency=EUR`)];
    return [...books, await daily(backend, "day=2027-03-11")].map(({ final: _, ...figures }) => figures);
  };

  beforeAll(async () => {
    backend = await startBackend({ config: { sessionSeconds: 999_999 }, overrides: { catchUp: undefined } });
    ({ runtime, db } = backend);
    player = await backend.player();
    const { round } = await playHoldem(player, { ante: 1000, bonus: 100 });
    await playDeucesWild(player);
    backend.advance(86_400);
    const table = await seatPlayers(backend, 2);
    await showDownShared(table, await dealShared(table));
    await backend.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A complaint" });
    backend.advance(600);
    await backend.jobs.projector();
    expected = await reports();
    expect(expected[0].games).toMatchObject([{ rounds: 2, staked: 9100, voids: 1 }, { rounds: 1 }]);
  });
  afterAll(() => backend.stop());

  it("come out the same from projectors that race and are interrupted", async () => {
    await wipe();
    let sends = 0;
    const stepAside = intercept(db, async (command, _input, send) => {
      if (command !== "TransactWriteItemsCommand" || ++sends % 3 !== 0) return send();
      if (sends % 2 === 0) await send();
      throw Object.assign(new Error("interrupted"), { name: "TimeoutError" });
    });
    for (const _ of [1, 2]) await Promise.allSettled([1, 2, 3].map(() => project(runtime)));
    stepAside();
    await project(runtime);
    expect(await reports()).toEqual(expected);
    expect(await checkProjections(runtime)).toEqual([]);
  });

  it("pass over no commit because a read for it failed", async () => {
    await wipe();
    const stepAside = intercept(db, (command, input, send) =>
      command === "QueryCommand" && input.TableName === db.tables.events
        ? Promise.reject(Object.assign(new Error("denied"), { name: "AccessDeniedException" }))
        : send(),
    );
    await expect(project(runtime).finally(stepAside)).rejects.toThrow("denied");
    await project(runtime);
    expect(await reports()).toEqual(expected);
  });

  it("are written once for a whole batch", async () => {
    await wipe();
    const written = [];
    const stepAside = intercept(db, (_command, input, send) => {
      const keys = input.TransactItems?.map(({ Put }) => Put?.Item) ?? [];
      written.push(...keys.filter((item) => item?.pk?.startsWith("books#edition")).map(({ sk }) => sk));
      return send();
    });
    await project(runtime).finally(stepAside);
    expect(written.sort()).toEqual(["day#2027-03-10#EUR", "day#2027-03-11#EUR", "month#2027-03"]);
    expectEquation(await daily(backend, "day=2027-03-10"));
  });

  it("close no day and are no difference while they lag", async () => {
    await wipe();
    expect(await daily(backend, "day=2027-03-10")).toMatchObject({ final: false, deposits: 0 });
    expect(await checkProjections(runtime)).toEqual([]);
    await project(runtime);
    expect((await daily(backend, "day=2027-03-10")).final).toBe(true);
  });

  it("give no report of what the books of 0.1.0 had until they have counted it too", async () => {
    await wipe();
    await put({ pk: "books#checkpoint", sk: "-", timeZone: "UTC", completeBefore: 1, tag: "UTC/1" });
    await expect(daily(backend, "day=2027-03-10")).rejects.toThrow("answered 503");
    await project(runtime);
    expect(await reports()).toEqual(expected);
  });

  it("come out the same when rebuilt from nothing", async () => {
    await wipe();
    await rebuild(runtime);
    expect(await reports()).toEqual(expected);
    expect((await rebuild(runtime)).repaired).toEqual({ postings: 0, subtotals: 0, days: 0 });
    expect(new Set((await items("books#edition")).map(({ pk }) => pk)).size).toBe(1);
  });

  it("name edited, deleted and stray pages, and a rebuild repairs them all", async () => {
    const [first, second, month] = (await items("books#edition")).sort((a, b) => (a.sk < b.sk ? -1 : 1));
    await put({ ...first, totals: first.totals.replace(/deposits":\d+/, 'deposits":1') });
    await remove(second);
    await put({ ...first, sk: "day#2027-02-01#EUR" });
    await put({ ...month, totals: "not JSON" });
    expect(await checkProjections(runtime)).toEqual([
      expect.stringMatching(/2027-02-01#EUR" rests on no event/),
      expect.stringMatching(/2027-03-10#EUR" differs from the events/),
      expect.stringMatching(/2027-03-11#EUR" is missing/),
      expect.stringMatching(/month#2027-03" differs/),
    ]);
    expect((await rebuild(runtime)).repaired).toEqual({ postings: 0, subtotals: 4, days: 3 });
    expect(await checkProjections(runtime)).toEqual([]);
    expect(await reports()).toEqual(expected);
  });

  it("name a position that was moved, and a rebuild sets it right", async () => {
    const [progress] = await items("books#progress");
    await put({ ...progress, position: progress.position - 1 });
    expect(await checkProjections(runtime)).toEqual(["The books' progress has been changed"]);
    await rebuild(runtime);
    expect(await checkProjections(runtime)).toEqual([]);
    expect(await reports()).toEqual(expected);
  });

  it("count what is played and posted in the middle of a rebuild, once", async () => {
    let played = false;
    const stepAside = intercept(db, async (_command, input, send) => {
      if (!played && input.TransactItems?.[0].Put?.Item.pk?.startsWith("books#edition")) {
        played = true;
        await playDeucesWild(player);
        await sequencer(runtime)();
        await project(runtime);
      }
      return send();
    });
    await rebuild(runtime).finally(stepAside);
    expect((await daily(backend, DAYS)).games[1]).toMatchObject({ rounds: 2, staked: 1000 });
    expect(await checkProjections(runtime)).toEqual([]);
  });

  it("keep their time zone until it is changed on purpose", async () => {
    const moved = { reportTimeZone: "Pacific/Kiritimati" };
    await expect(backend.another(moved)).rejects.toMatchObject({
      code: 2,
      message: expect.stringMatching(/kept in UTC.*croupier rebuild --time-zone Pacific\/Kiritimati/),
    });
    const before = await daily(backend, DAYS);
    await rebuild(runtime, { timeZone: moved.reportTimeZone });
    const restarted = await backend.another(moved);
    const after = await daily(restarted, "from=2027-03-11&to=2027-03-12");
    expect(after).toMatchObject({ timeZone: moved.reportTimeZone, games: before.games, closing: before.closing });
    expect(await daily(restarted, "day=2027-03-10")).toMatchObject({ games: [], final: true });
    expect(await checkProjections(runtime)).toEqual([]);
  });
});
