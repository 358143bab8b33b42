import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { CroupierError, playerClient } from "../../client/index.ts";
import { pauseMs } from "../../client/retry.ts";
import { startBackend } from "../support/backend.ts";
import { watched } from "./watched.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const lost = async (send) => {
  await send();
  throw new TypeError("fetch failed");
};
const busy = (headers = {}) => Response.json({ code: "try-again", detail: "Busy." }, { status: 503, headers });
const silent = (_send, { signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** A funded machine, and a client for it whose requests `meddle` handles. */
async function machineBehind(meddle, options = {}) {
  const owner = await backend.player();
  await owner.post("/deuces-wild/machine/insertCoins", { amount: 1000 });
  const { sent, fetch } = watched(meddle);
  const { deucesWild } = playerClient({ url: backend.url, token: owner.token, fetch, ...options });
  return { owner, sent, deucesWild, seen: await owner.get("/deuces-wild/machine") };
}

describe("retries", () => {
  it.each([
    ["a lost answer", lost],
    ["a 503", () => busy()],
    ["a proxy's error page", async (send) => send().then(() => new Response("<h1>Bad gateway</h1>", { status: 502 }))],
  ])("send the same key and body after %s, and stake once", async (_, fail) => {
    const { owner, sent, deucesWild, seen } = await machineBehind((send, count) => (count === 1 ? fail(send) : send()));
    expect((await deucesWild.deal(seen)).round.status).toBe("playing");
    expect(sent).toHaveLength(2);
    expect(sent[1]).toMatchObject({ key: sent[0].key, body: sent[0].body });
    expect(await owner.funds()).toMatchObject({ meter: 975, inPlay: 25 });
  });

  it("stop after the last attempt, with a key under which the command can go again", async () => {
    const { owner, sent, deucesWild, seen } = await machineBehind((send, count) => (count <= 2 ? lost(send) : send()), {
      attempts: 2,
    });
    const error = await deucesWild.deal(seen).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CroupierError);
    expect(error).toMatchObject({ code: "unreachable", uncertain: true, idempotencyKey: sent[0].key });
    await deucesWild.deal(seen, { idempotencyKey: error.idempotencyKey });
    expect(await owner.funds()).toMatchObject({ meter: 975, inPlay: 25 });
  });

  it("do not make a second debit of a bet that the casino left unconfirmed", async () => {
    const unconfirmed = Response.json({ code: "try-again", detail: "No.", nothingStaked: true }, { status: 503 });
    const { sent, deucesWild, seen } = await machineBehind(() => unconfirmed);
    await expect(deucesWild.deal(seen)).rejects.toMatchObject({ code: "try-again", uncertain: false });
    expect(sent).toHaveLength(1);
  });

  it("stay uncertain when the token lapses between a lost answer and the next attempt", async () => {
    const lapsed = Response.json({ message: "Unauthorized" }, { status: 401 });
    const { deucesWild, seen } = await machineBehind((send, count) => (count === 1 ? lost(send) : lapsed));
    await expect(deucesWild.deal(seen)).rejects.toMatchObject({ code: "unauthenticated", uncertain: true });
  });

  it("give up on a server that says nothing", async () => {
    const { deucesWild } = await machineBehind((send, _, init) => silent(send, init), { attempts: 1, timeoutMs: 1 });
    await expect(deucesWild.machine()).rejects.toMatchObject({ code: "unreachable", cause: { name: "TimeoutError" } });
  });

  it("never repeat a refusal, which keeps its figures", async () => {
    const { sent, deucesWild, seen } = await machineBehind(undefined);
    await expect(deucesWild.insertCoins(seen, 200_000)).rejects.toMatchObject({
      code: "insufficient-funds",
      uncertain: false,
      facts: { needed: 200_000, available: 99_000 },
      requestId: expect.any(String),
    });
    expect(sent).toHaveLength(1);
  });

  it("wait as long as Retry-After asks, within reason", async () => {
    expect(pauseMs(1, "3")).toBe(3000);
    expect(pauseMs(1, "soon")).toBeLessThanOrEqual(250);
    expect(pauseMs(40, null)).toBeLessThanOrEqual(10_000);
    const { sent, deucesWild } = await machineBehind(() => busy({ "retry-after": "3600" }));
    await expect(deucesWild.machine()).rejects.toMatchObject({ code: "try-again" });
    expect(sent).toHaveLength(1);
  });

  it("do not take another site's page for an answer", async () => {
    const { deucesWild } = await machineBehind(() => new Response("<h1>Hotel Wi-Fi</h1>"));
    await expect(deucesWild.machine()).rejects.toMatchObject({ code: "unexpected", uncertain: true });
  });
});
