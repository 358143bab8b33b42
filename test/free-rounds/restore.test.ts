import { afterAll, beforeAll, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { cutDuring, cutsOf } from "../operations/cutting.ts";
import { startBackend } from "../support/backend.ts";
import { afterRestore, reconcile } from "../support/integrity.ts";
import { deal, dealWinner, draw, grantTo, offers, voidRound, winFree } from "./support.ts";

let backend;
const TERMS = { count: 1, reference: "only", expiresAt: "2099-01-01T00:00:00Z" };

/** Each sets the scene for a player with a grant of one round, and returns the request that a restore cuts. */
const KINDS = {
  "a grant": async (player) => () => grantTo(backend, player, TERMS),
  async "a deal"(player) {
    const grant = await grantTo(backend, player, TERMS);
    return () => deal(player, grant);
  },
  async "the last draw"(player) {
    const round = await dealWinner(backend, player, await grantTo(backend, player, TERMS));
    return () => draw(player, round);
  },
  async "the void of a win"(player) {
    const round = await winFree(backend, player, await grantTo(backend, player, TERMS));
    return () => voidRound(backend, round);
  },
};

const cases = [];
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
  for (const [kind, setScene] of Object.entries(KINDS)) {
    async function play(name, keep) {
      const player = await backend.player({ balance: 100 });
      cases.push({ name: `${kind}, ${name}`, player });
      return cutDuring(backend, await setScene(player), { keep });
    }
    for (const { name, keep } of cutsOf(await play("whole", () => true))) await play(name, keep);
  }
  expect((await afterRestore(backend.runtime)).failures).toEqual([]);
});
afterAll(() => backend.stop());

it("reconciles, whatever part of a transaction the restore kept", async () => {
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});

it("leaves each player either the round or its win", async () => {
  for (const { name, player } of cases) {
    await grantTo(backend, player, TERMS);
    const settled = (await player.get("/rounds?status=settled")).items;
    const left = (await offers(player))[0]?.left ?? 0;
    const { balance, meter } = await player.funds();
    expect([settled.length + left, balance + meter], name).toEqual([1, 100 + (settled[0]?.paid ?? 0)]);
    const [last] = (await player.get("/rounds?limit=1")).items;
    if (last) expect(verifyEvidence(await player.get(`/rounds/${last.id}/evidence`)).ok, name).toBe(true);
  }
});
