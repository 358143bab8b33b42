import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { checkSettings } from "../../functions/features/deployment/settings.ts";
import { workOutbox } from "../../functions/features/wallets/worker.ts";
import { parseConfig } from "../../functions/setup.ts";
import { exported } from "../books/reading.ts";
import { upgradeFrom } from "../compatibility/release.ts";
import { caller, verdict } from "../support/callers.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { startCasino } from "./casino.ts";

const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];
const LACKS_ACME = /"acme" has players, and the config lacks it.*"retiredPlatforms": \["acme"\]/;

let casino;
beforeAll(async () => {
  casino = await startCasino();
});
afterAll(() => casino.stop());

/** A player whose win the casino has yet to confirm. */
async function owedPlayer() {
  const player = await casino.launch();
  const { round } = await player.post(...DEAL);
  casino.wallet.next("win", "RS_ERROR_UNKNOWN");
  await player.post(`${atRound(round)}/draw`, { positions: [] });
  return player;
}

it("starts without a platform only until it has a player, in whatever currency", async () => {
  const renamed = { platforms: { acme2: casino.wallet.settings } };
  await (await casino.another(renamed)).player({ playerId: "acme:transfer" });
  await casino.another(renamed);
  await casino.launch({ currency: "JPY" });
  await expect(casino.another(renamed)).rejects.toThrow(LACKS_ACME);
});

it("does not start on the data of 0.2.0 without its platform", async () => {
  const { runtime, stop } = await upgradeFrom("0.2.0");
  onTestFinished(stop);
  const check = (settings) => checkSettings({ ...runtime, config: { ...runtime.config, platforms: {}, ...settings } });
  await expect(check({})).rejects.toThrow(LACKS_ACME);
  await check({ retiredPlatforms: ["acme"] });
});

it("refuses a platform that is both connected and retired", () => {
  expect(() => parseConfig({ ...casino.settings, retiredPlatforms: ["acme"] })).toThrow("acme is also in platforms");
});

it("keeps a retired platform's debts in view, takes no bet for it, and pays it when it is back", async () => {
  const [settled, waiting] = [await owedPlayer(), await owedPlayer()];
  const retired = await casino.another({ retiredPlatforms: ["acme"] });
  const { staff, anyone } = retired;
  const calls = casino.wallet.calls.length;
  casino.advance(301);
  await retired.jobs.outbox("acme");
  expect([(await staff.get("/admin/platforms")).platforms, casino.alarms()]).toMatchObject([
    [{ name: "acme", retired: true, pending: 2, stuck: 0 }],
    ["PlatformTransactionOld"],
  ]);
  const { rows } = await exported(retired, "platform-transactions", "2027-03-10", "2027-03-10");
  expect(rows.filter(({ status }) => status === "pending")).toHaveLength(2);

  const { items } = await staff.get("/admin/platforms/acme/transactions");
  const { id } = items.find(({ playerId }) => playerId === settled.playerId);
  const act = (action) => staff.tryPost(`/admin/platforms/acme/transactions/${id}/${action}`, { reason: "Wired" });
  const answers = [
    await caller(retired.url, waiting.token).tryPost(...DEAL),
    await anyone.tryPost("/platforms/acme/game/url", {}),
    await staff.tryPost("/admin/sessions", { playerId: "acme:new", currency: "EUR" }),
    await act("retry"),
    await act("resolve"),
  ];
  expect(answers.map(verdict)).toEqual([
    "403 forbidden",
    "404 not-found",
    "422 platform-wallet",
    "409 wrong-phase",
    "200",
  ]);
  expect(casino.wallet.calls).toHaveLength(calls);

  await workOutbox((await casino.another()).runtime, "acme");
  expect(casino.wallet.calls.slice(calls)).toMatchObject([{ kind: "win", user: waiting.user }]);
});
