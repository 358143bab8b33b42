import { afterAll, beforeAll, expect, it } from "vitest";
import { webhooks } from "../../functions/features/feed/webhooks/job.ts";
import { put } from "../audit/tampering.ts";
import { manyPlatforms } from "../platforms/backlog.ts";
import { startCasino, startWallet } from "../platforms/casino.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";

let casino;
let wallet;
let player;
const posted = [];
beforeAll(async () => {
  wallet = await startWallet();
  wallet.balances.set("anna", 10n ** 9n);
  const settings = { ...wallet.settings, webhooks: { crm: { url: "http://127.0.0.1/hook" } } };
  const receiver = async (url, init) =>
    String(url).endsWith("/hook") ? new Response(String(posted.push(JSON.parse(init.body)))) : fetch(url, init);
  const config = { platforms: { acme: settings, ...manyPlatforms(49, settings) } };
  casino = await startCasino({ config, overrides: { fetch: receiver } });
  player = await casino.launch({ user: "anna" });
});
afterAll(() => {
  wallet.stop();
  return casino.stop();
});

const lanes = () => usageOf(casino.db, async () => (await webhooks.dueLanes(casino.runtime)).names);
async function playAndLog() {
  const { round } = await playDeucesWild(player);
  casino.advance(3);
  await casino.jobs.projector();
  return round;
}

it("of 50 webhooks, only the one whose casino has played gets a turn, and one write moves the rest on", async () => {
  for (let hand = 0; hand < 2; hand++) {
    const round = await playAndLog();
    const { result, calls } = await lanes();
    expect([result, calls.filter(({ input }) => input.TransactItems).length]).toEqual([["acme:crm"], 1]);
    await casino.jobs.webhooks();
    expect(posted.filter(({ type, data }) => type === "round.settled" && data.roundId === round.id)).toHaveLength(1);
  }
  const { items } = await casino.staff.get("/admin/webhooks");
  expect(items.map(({ lag }) => lag)).toEqual(Array(50).fill(0));
});

it("50 idle webhooks make two requests", async () => {
  const { result, calls } = await lanes();
  expect([result, calls.length]).toEqual([[], 2]);
});

it("a record that cannot be read holds up no other webhook", async () => {
  await put(casino.db, { pk: "webhook#casino-0:crm", sk: "-", webhook: "{", tag: "1" });
  await playAndLog();
  expect((await lanes()).result).toEqual(["casino-0:crm", "acme:crm"]);
});
