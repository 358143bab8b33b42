import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { localDatabase } from "../../cli/local/local-database.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { skippingDamagedCommits } from "../../functions/features/log/damage.ts";
import { getItems } from "../../functions/store/batch.ts";
import { collect, getItem, partition, StoreUnavailable, scan } from "../../functions/store/database.ts";
import { readCommits } from "../../functions/store/streams.ts";
import { putRecord, transact } from "../../functions/store/transaction.ts";
import { itemAt, put, remove } from "../audit/tampering.ts";
import { daily, intercept } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { wholeFeed } from "./reading.ts";
import { startReceiver } from "./receiver.ts";

describe("a 200 from the database", () => {
  const key = { pk: "a", sk: "b" };
  const lists = [
    (db) => getItems(db, "state", [key]),
    (db) => collect(partition(db, "a")),
    (db) => collect(scan(db, "state")),
  ];
  const all = [...lists, (db) => getItem(db, "state", key), (db) => transact(db, [putRecord(db, key)])];

  it.each([
    ["has no body", "", all],
    ["is a web page", "<html></html>", all],
    ["lacks its list", "{}", lists],
  ])("that %s is a failure", async (_, body, calls) => {
    const server = createServer((request, response) => request.resume().on("end", () => response.end(body)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const db = localDatabase(`http://127.0.0.1:${server.address().port}`);
    for (const call of calls) await expect(call(db)).rejects.toThrow(StoreUnavailable);
  });
});

describe("a logged commit", () => {
  async function started() {
    const crm = await startReceiver();
    const backend = await startBackend({ config: { webhooks: { crm: { url: crm.url, types: ["player.excluded"] } } } });
    onTestFinished(() => [crm.stop()] && backend.stop());
    const player = await backend.player({ playerId: "anna" });
    const exclude = () => backend.staff.post("/admin/players/anna/exclude", { days: null, reason: "Asked" });
    const skipped = async () => (await wholeFeed(backend)).items.filter(({ type }) => type === "log.entry_skipped");
    return { backend, crm, player, exclude, skipped, commits: () => collect(readCommits(backend.db, "account#anna")) };
  }

  it("waits out an empty answer, and then reaches the books and the webhook", async () => {
    const { backend, crm, exclude } = await started();
    await exclude();
    for (const job of ["projector", "webhooks"]) {
      const stepAside = intercept(backend.db, (command, input, send) =>
        command === "BatchGetItemCommand" && input.RequestItems[backend.db.tables.events] ? { output: {} } : send(),
      );
      await expect(backend.jobs[job]()).rejects.toThrow(StoreUnavailable);
      stepAside();
      await backend.jobs[job]();
    }
    expect(await daily(backend, "day=2027-03-10")).toMatchObject({ deposits: 100_000 });
    expect(crm.taken).toMatchObject([{ type: "player.excluded" }]);
  });

  it("is not skipped for a bug of ours", async () => {
    const { backend, player, commits } = await started();
    await playDeucesWild(player);
    const bug = new TypeError("Cannot read properties of undefined");
    await expect(
      skippingDamagedCommits({ db: backend.db, games: BUILT_IN_GAMES }, await commits(), () => Promise.reject(bug)),
    ).rejects.toBe(bug);
  });

  it.each([
    ["lost", (db, item) => remove(db, item)],
    ["damaged", (db, item) => put(db, { ...item, body: "{" })],
    ["damaged", (db, item) => put(db, { ...item, at: item.at + 1 })],
  ])("that is %s is named in the feed, and to a webhook of any types", async (cause, spoil) => {
    const { backend, crm, exclude, skipped, commits } = await started();
    await exclude();
    expect(await skipped()).toEqual([]);
    await spoil(backend.db, await itemAt(backend.db, "account#anna", (await commits()).length));
    expect(await skipped()).toMatchObject([{ data: { playerId: "anna", cause } }]);
    await backend.jobs.webhooks("crm");
    expect(crm.taken).toEqual(await skipped());
  });

  it("of a round stops no others if its player's account is damaged", async () => {
    const { backend, exclude } = await started();
    await playDeucesWild(await backend.player({ playerId: "acme:bo" }));
    const { version } = (await collect(readCommits(backend.db, "account#acme:bo"))).at(-1);
    await put(backend.db, { ...(await itemAt(backend.db, "account#acme:bo", version)), body: "{" });
    await exclude();
    await (await backend.another()).jobs.projector();
    expect(await backend.staff.get("/admin/log")).toMatchObject({ booksBehind: 0 });
  });

  it("whose round is damaged is skipped, and the feed says that the books lack something too", async () => {
    const { backend, player, skipped } = await started();
    const { round } = await playDeucesWild(player);
    const item = (await collect(scan(backend.db, "events"))).find(
      ({ stream, version }) => stream.endsWith(round.id) && version === 1,
    );
    await put(backend.db, { ...item, body: "{" });
    await backend.jobs.projector();
    expect(await skipped()).toMatchObject([{ data: { cause: "damaged", detail: expect.stringContaining(round.id) } }]);
    expect((await wholeFeed(backend)).items.map(({ data }) => data.reason)).toContainEqual(
      expect.stringContaining("The books leave out"),
    );
  });
});
