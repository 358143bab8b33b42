import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { feedItems } from "../../client/feed.ts";
import { FEED_TYPES, typeOfSignificant } from "../../domain/feed/types.ts";
import { deliver } from "../../functions/features/feed/webhooks/deliver.ts";
import { post } from "../../functions/features/feed/webhooks/post.ts";
import { readWebhook } from "../../functions/features/feed/webhooks/records.ts";
import { parseConfig } from "../../functions/setup.ts";
import { put } from "../audit/tampering.ts";
import { exported, intercept } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { manualPage } from "../support/manual.ts";
import { dealHoldem, playDeucesWild, playHoldem } from "../support/rounds.ts";
import { alarmsOf, wholeFeed } from "./reading.ts";
import { startReceiver } from "./receiver.ts";

const why = { reason: "For a test" };

describe("the feed", () => {
  let backend, items, after, settled, live;
  const dataOf = (type) => items.filter((item) => item.type === type).map(({ data }) => data);

  beforeAll(async () => {
    backend = await startBackend({ config: { significantTransfer: 100_000 } });
    const player = await backend.player();
    await playDeucesWild(await backend.player({ currency: "FUN" }));
    ({ round: settled } = await playHoldem(player));
    await playDeucesWild(player);
    live = await dealHoldem(player);
    for (const { id } of [settled, live]) await backend.staff.post(`/admin/rounds/${id}/void`, why);
    const ofPlayer = `/admin/players/${player.playerId}`;
    await backend.staff.post(`${ofPlayer}/setLimit`, {
      currency: "EUR",
      kind: "loss",
      period: "day",
      amount: 5,
      ...why,
    });
    await backend.staff.post(`${ofPlayer}/exclude`, { days: null, ...why });
    ({ items, after } = await wholeFeed(backend));
  });
  afterAll(() => backend.stop());

  it("has the exports' rows, and no play money", async () => {
    const rowsOf = async (kind) => (await exported(backend, kind, "2027-03-10")).rows;
    const [significant, rounds] = [await rowsOf("significant-events"), await rowsOf("rounds")];
    const ofType = (rows, type) => rows.filter((row) => row.type === type);
    expect(dataOf("ledger.entry")).toEqual(await rowsOf("ledger"));
    expect(dataOf("ledger.entry").map(({ game }) => game)).toContain("deuces-wild");
    expect(dataOf("round.settled")).toEqual(ofType(rounds, "settlement"));
    expect(dataOf("round.voided")).toMatchObject([
      { ...ofType(rounds, "reversal")[0], roundId: settled.id, ...why },
      { ...ofType(significant, "void").find(({ roundId }) => roundId === live.id), seat: 1, staked: 0 },
    ]);
    const types = {
      "player.excluded": "excluded",
      "player.limit_set": "limit-set",
      "significant.large_deposit": "large-deposit",
    };
    for (const [type, exportedAs] of Object.entries(types)) {
      expect(dataOf(type)).toHaveLength(1);
      expect(dataOf(type)).toEqual(ofType(significant, exportedAs));
    }
    expect(items.filter(({ data, id }) => data.currency === "FUN" || id.includes("."))).toEqual([]);
    expect(dataOf("significant.void")).toEqual([]);
  });

  it("is the same in pages of any size, and under later settings", async () => {
    const changed = await backend.another({ significantTransfer: 5 });
    backend.advance(1);
    expect((await wholeFeed(changed, { limit: 3 })).items.slice(0, items.length)).toEqual(items);
    expect((await wholeFeed(backend, { after })).items.map(({ id }) => id)).not.toContain(items.at(-1).id);
  });

  it("is read by the client's iterator, which goes on from the cursor that it last gave", async () => {
    const readPage = (query) => backend.staff.get(`/admin/feed?limit=${query.limit}&after=${query.after ?? ""}`);
    const [read, stop] = [[], new AbortController()];
    let stored;
    const onCursor = (cursor) => {
      stored = cursor;
      stop.abort();
    };
    for await (const item of feedItems(readPage, { limit: 5, follow: true, signal: stop.signal, onCursor }))
      read.push(item);
    for await (const item of feedItems(readPage, { limit: 50, after: stored })) read.push(item);
    expect(read).toEqual((await wholeFeed(backend)).items);
  });

  it("refuses a cursor that it never gave, and a limit out of range", async () => {
    for (const query of [`after=${after.replace(/-\d+-/, "-1-")}`, "after=nonsense", "limit=0", "limit=1001"]) {
      await expect(backend.staff.get(`/admin/feed?${query}`)).rejects.toThrow(/answered 400/);
    }
  });
});

describe("a webhook in the config", () => {
  const parse = (crm) => () => parseConfig({ webhooks: { crm: { url: "https://crm.example", ...crm } } });

  it.each([
    ["significant.excluded", "player.excluded"],
    ["significant.limit_set", "player.limit_set"],
    ["significant.void", "round.voided"],
    ["significant.large-win", "significant.large_win"],
    ["Round.Setled", "round.settled"],
  ])("is refused with the type %s, and is told of %s", (type, nearest) => {
    expect(parse({ types: [type] })).toThrow(`The nearest is ${nearest}`);
  });

  it("may name each significant event of the manual, and no other", () => {
    const manual = manualPage("auditing/books.md");
    const section = manual.split("\n## ").find((text) => text.startsWith("Significant events"));
    const names = section.match(/^\| `[^|]+/gm).flatMap((cell) => cell.match(/[a-z-]+/g));
    const types = names.filter((name) => name !== "type" && name !== "void").map(typeOfSignificant);
    expect(FEED_TYPES.filter((type) => /^(significant|player)\./.test(type)).sort()).toEqual(types.sort());
  });

  it.each(["https://:secret@crm.example", "https://user@crm.example"])("is refused with the URL %s", (url) => {
    expect(parse({ url })).toThrow("password");
  });

  it("has its URL read without the space after it, and refused with an invisible character", () => {
    expect(parse({ url: "https://crm.example/in\u00a0" })().webhooks.crm.url).toBe("https://crm.example/in");
    expect(parse({ url: "https://crm.example/in\u200b" })).toThrow("invisible character");
  });
});

it("gives a webhook's receiver 15 seconds", async () => {
  const timeout = vi.spyOn(AbortSignal, "timeout");
  onTestFinished(() => timeout.mockRestore());
  await post(async () => new Response(), { url: "https://crm.example", id: "a", body: "{}", keys: [], now: 0 });
  expect(timeout).toHaveBeenCalledWith(15_000);
});

describe("webhooks", () => {
  async function started() {
    const [crm, risk] = [await startReceiver(), await startReceiver()];
    const first = await startBackend({ start: Date.now() });
    onTestFinished(() => [crm.stop(), risk.stop()] && first.stop());
    await first.player();
    first.advance(1);
    const webhooks = { crm: { url: crm.url }, risk: { url: risk.url, types: ["round.settled"] } };
    const backend = { ...first, ...(await first.another({ webhooks })) };
    const run = async (seconds = 0) => {
      backend.advance(seconds);
      await backend.jobs.projector();
      await Promise.all([backend.jobs.webhooks("crm"), backend.jobs.webhooks("risk")]);
    };
    const stateOfCrm = async () => (await backend.staff.get("/admin/webhooks")).items[0];
    const since = new Date(backend.clock.now).toISOString();
    const due = async () => (await wholeFeed(backend)).items.filter(({ timestamp }) => timestamp >= since);
    return { backend, crm, risk, run, stateOfCrm, due };
  }
  const byPlayer = (items) => items.toSorted((a, b) => `${a.data.playerId}`.localeCompare(`${b.data.playerId}`));

  it("bring each endpoint its items since it was added, signed so that Standard Webhooks' library accepts them", async () => {
    const { backend, crm, risk, run, due } = await started();
    for (const _ of [1, 2]) await playDeucesWild(await backend.player());
    await run();
    await run();
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));
    expect(risk.taken.map(({ type }) => type)).toEqual(["round.settled", "round.settled"]);

    const secretOf = async (name) =>
      (await backend.staffWith(["cashier"]).get(`/admin/webhooks/${name}/secret`)).secret;
    const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);
    const old = await secretOf("crm");
    for (const call of crm.calls) expect(verify(old, call)).toMatchObject({ id: call.headers["webhook-id"] });
    expect(() => verify(old, risk.calls[0])).toThrow("No matching signature");
    await expect(backend.staffWith(["operator"]).get("/admin/webhooks/crm/secret")).rejects.toThrow("403");
    await expect(backend.staff.get("/admin/webhooks/constructor/secret")).rejects.toThrow("404");

    await backend.staff.post("/admin/webhooks/crm/rotate", why);
    const between = await secretOf("crm");
    await backend.staff.post("/admin/webhooks/crm/rotate", why);
    await run();
    expect(await secretOf("crm")).not.toBe(old);
    for (const secret of [old, between, await secretOf("crm")]) {
      expect(verify(secret, crm.calls.at(-1)).type).toBe("significant.webhook_secret_rotated");
    }
    backend.advance(86_401);
    await backend.player();
    await run();
    expect(crm.calls.at(-1).headers["webhook-signature"]).not.toContain(" ");
  });

  it("send what they have read, though reading it took all their time", async () => {
    const { backend, crm, due } = await started();
    await playDeucesWild(await backend.player());
    const items = await due();
    let elapsed = 0;
    intercept(backend.db, (command, _input, send) => {
      if (command === "BatchGetItemCommand") elapsed += 3000;
      return send();
    });
    await deliver({ ...backend.runtime, elapsed: () => elapsed }, "crm", 2000);
    expect(elapsed).toBeGreaterThan(2000);
    expect(byPlayer(crm.taken)).toEqual(byPlayer(items));
  });

  it("leave time for sending, by reading only a part of a long backlog", async () => {
    const { backend, crm, run, due } = await started();
    await Promise.all(Array.from({ length: 110 }, () => backend.player()));
    const items = await due();
    let elapsed = 0;
    intercept(backend.db, (command, _input, send) => {
      if (command === "BatchGetItemCommand") elapsed += 1100;
      return send();
    });
    const sentAt = [];
    crm.answer = () => sentAt.push(elapsed) && [204];
    await deliver({ ...backend.runtime, elapsed: () => elapsed }, "crm", 2000);
    expect(sentAt[0]).toBe(1100);
    await run();
    expect(byPlayer(crm.taken)).toEqual(byPlayer(items));
  });

  it("wait for an endpoint that is down, as long as it asks, and lose nothing", async () => {
    const { backend, crm, risk, run, stateOfCrm, due } = await started();
    await playDeucesWild(await backend.player());
    crm.answer = () => [307, { location: risk.url }];
    await run();
    await run(0.4);
    expect([crm.calls.length, risk.calls.length]).toEqual([1, 1]);
    crm.answer = () => [429, { "retry-after": "400" }];
    await run(0.6);
    await run(399);
    await backend.jobs.logAlarms();
    expect(crm.calls).toHaveLength(2);
    expect(alarmsOf(backend)).toEqual(["WebhookFailing"]);
    expect(await stateOfCrm()).toMatchObject({
      attempts: 2,
      lagSeconds: 400,
      lastError: { message: "It answered 429" },
    });

    // A failure that a wrong clock dates in the future must not hold the endpoint up.
    await run(365 * 86_400);
    crm.answer = () => [200];
    await run(-365 * 86_400);
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));
    expect(await stateOfCrm()).toMatchObject({ lag: 0, failingSince: null });
  });

  it("hold a player's items behind one that is rejected, until staff skip it, and send all again on a rewind", async () => {
    const { backend, crm, run, stateOfCrm, due } = await started();
    const players = [await backend.player(), await backend.player()];
    for (const player of players) await playDeucesWild(player);
    const isRejected = ({ data }) => data.type === "stake" && data.playerId === players[0].playerId;
    crm.answer = (item) => [isRejected(item) ? 422 : 200];
    await run();
    await run(1);
    const rejected = (await due()).find(isRejected);
    expect(crm.taken.findLast(({ data }) => data.playerId === players[0].playerId).data.type).toBe("coins-in");
    expect((await stateOfCrm()).lastError.itemId).toBe(rejected.id);

    await expect(backend.staff.post("/admin/webhooks/crm/skip", {})).rejects.toThrow("400");
    await backend.staff.post("/admin/webhooks/crm/skip", why);
    await run();
    expect(byPlayer(crm.taken)).toEqual(byPlayer((await due()).filter((item) => !isRejected(item))));
    await expect(backend.staff.post("/admin/webhooks/crm/skip", why)).rejects.toThrow("409");

    Object.assign(crm, { taken: [], answer: () => [200] });
    await backend.staff.post("/admin/webhooks/crm/rewind", why);
    await run();
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));
  });

  it.each([422, 500, 502])("hold up only the player whose item is answered with %i", async (status) => {
    const { backend, crm, run, stateOfCrm, due } = await started();
    const [held, other] = [await backend.player(), await backend.player()];
    const isOfHeld = ({ data }) => data.playerId === held.playerId;
    crm.answer = (item) => [isOfHeld(item) ? status : 200];
    for (const seconds of [0, 1, 300, 300, 300]) await run(seconds);
    await playDeucesWild(held);
    await backend.staff.post(`/admin/players/${other.playerId}/exclude`, { days: null, ...why });
    await run();
    expect(crm.taken.at(-1).type).toBe("player.excluded");
    const [rejected, ...later] = (await due()).filter(isOfHeld);
    expect(crm.calls.filter(({ item }) => later.some(({ id }) => id === item.id))).toEqual([]);
    expect((await stateOfCrm()).held).toMatchObject([{ playerId: held.playerId, itemId: rejected.id }]);
    await backend.jobs.logAlarms();
    expect(alarmsOf(backend)).toEqual(["WebhookFailing"]);

    crm.answer = () => [200];
    await run(300);
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));
    expect(await stateOfCrm()).toMatchObject({ lag: 0, held: [], failingSince: null });
  });

  it("spread their retries, and skip only the item that is named when several are rejected", async () => {
    const { backend, crm, run, stateOfCrm } = await started();
    await Promise.all(Array.from({ length: 20 }, () => backend.player()));
    crm.answer = ({ data }) => [data.playerId ? 422 : 200];
    await run();
    const { held } = await stateOfCrm();
    const waits = held.map(({ nextAttemptAt }) => Date.parse(nextAttemptAt) - backend.clock.now);
    expect(waits.filter((ms) => ms >= 500 && ms <= 1000)).toHaveLength(20);
    expect(new Set(waits).size).toBeGreaterThan(10);
    await expect(backend.staff.post("/admin/webhooks/crm/skip", why)).rejects.toThrow("409");
    await backend.staff.post("/admin/webhooks/crm/skip", { ...why, itemId: held[7].itemId });
    await run();
    expect((await stateOfCrm()).held).toEqual(held.toSpliced(7, 1));
  });

  it("bring every item once and in each player's order to a receiver that fails in all ways", async () => {
    const { backend, crm, run, stateOfCrm, due } = await started();
    const statuses = [200, 422, 200, 200, 503, 200, 500, 200, 200, 200, 429];
    crm.answer = () => [statuses[crm.calls.length % statuses.length]];
    const players = await Promise.all([1, 2, 3, 4].map(() => backend.player()));
    for (const player of [...players, ...players]) {
      await playDeucesWild(player);
      await run(2);
    }
    for (let turn = 0; turn < 60 && (await stateOfCrm()).lag > 0; turn++) await run(300);
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));
    expect(await readWebhook(backend.db, "crm")).toMatchObject({ passed: [], held: [], failure: null });
  });

  it("stop at a 410, and lose nothing when staff resume them or the URL changes", async () => {
    const { backend, crm, risk, run, stateOfCrm, due } = await started();
    await backend.player();
    crm.answer = () => [410];
    for (const seconds of [0, 86_400]) await run(seconds);
    expect(crm.calls).toHaveLength(1);
    expect(await stateOfCrm()).toMatchObject({ disabled: true, nextAttemptAt: null });
    crm.answer = () => [200];
    await backend.staff.post("/admin/webhooks/crm/resume", why);
    await run();
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));

    crm.answer = () => [410];
    const { playerId } = await backend.player();
    await run();
    const moved = await backend.another({ webhooks: { crm: { url: risk.url } } });
    backend.advance(1);
    await moved.jobs.webhooks("crm");
    expect(risk.taken.map(({ data }) => data.playerId)).toContain(playerId);
  });

  it("go on from what release 0.2.0 stored in the middle of a failure and a rotation", async () => {
    const { backend, crm, run, due } = await started();
    await backend.player();
    const [{ id: itemId }] = await due();
    const { name, since, start, after, salt } = await readWebhook(backend.db, "crm");
    const at = backend.clock.now;
    const failure = { itemId, since: at, at, attempts: 1, retryAt: at + 1000, message: "It answered 422" };
    const formerSalt = { salt: "former", rotatedAt: at };
    const webhook = JSON.stringify({
      name,
      since,
      start,
      after,
      passed: [],
      failure,
      lastError: null,
      salt,
      formerSalt,
    });
    await put(backend.db, { pk: "webhook#crm", sk: "-", tag: "9", webhook });
    await run(1);
    expect(byPlayer(crm.taken)).toEqual(byPlayer(await due()));
    expect(crm.calls[0].headers["webhook-signature"].split(" ")).toHaveLength(2);
  });

  it("name a port that is blocked, and show no credential of the URL", async () => {
    const { backend } = await started();
    const receiver = await startReceiver(10_080);
    onTestFinished(receiver.stop);
    const blocked = await backend.another({ webhooks: { crm: { url: `${receiver.url}?key=secret` } } });
    await blocked.player();
    await blocked.jobs.projector();
    await blocked.jobs.webhooks("crm");
    const seenBy = async (role) => (await blocked.staffWith([role]).get("/admin/webhooks")).items[0];
    expect((await seenBy("auditor")).lastError.message).toContain("blocks this port");
    expect((await seenBy("auditor")).url).toBe("http://127.0.0.1:10080");
    expect((await seenBy("cashier")).url).toBe(receiver.url);
  });
});
