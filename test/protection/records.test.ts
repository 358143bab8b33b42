import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exported } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { fillLedger } from "../support/long-ledger.ts";
import { atRound, dealHoldem, HEADS_UP, playDeucesWild } from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { reportTimeZone: "Europe/Malta", sessionSeconds: 10 * 86_400 } });
});
afterAll(() => backend.stop());

const fold = async (player) => (await player.post(`${atRound(await dealHoldem(player))}/fold`)).round;
const statementOf = async (player, query = "") =>
  (await backend.staff.get(`${player.walletPath}/statement${query}`)).statement;
const total = ({ balance, meter, inPlay }) => balance + meter + inPlay;

it("runs the reality check on across tokens and games, until a break of half an hour", async () => {
  const earlier = await backend.player();
  const startedAt = new Date(backend.clock.now).toISOString();
  await fold(earlier);
  backend.advance(1799);
  const player = await backend.player({ playerId: earlier.playerId, balance: 0 });
  const check = async (asker = player) => (await asker.get("/protection")).realityCheck;
  expect(await check()).toMatchObject({ startedAt, seconds: 1799, rounds: 1, net: -1000 });
  await backend.staff.post(`${player.walletPath}/deposit`, { amount: 7000, reference: "more" });
  await fold(await backend.player({ playerId: player.playerId, currency: "USD" }));
  const { paid } = (await playDeucesWild(player)).round;
  backend.advance(1799);
  const figures = { startedAt, seconds: 3598, rounds: 2, staked: 1500, paid, net: paid - 1500 };
  expect([await check(), await check(earlier)]).toEqual([figures, figures]);

  backend.advance(1);
  expect(await check()).toMatchObject({ seconds: 0, rounds: 0, net: 0 });
  await fold(player);
  backend.advance(90);
  expect(await check(earlier)).toMatchObject({ seconds: 90, rounds: 1, net: -1000 });
});

describe("a statement", () => {
  it("sums up any period by game, and leads from its opening to its closing", async () => {
    const player = await backend.player();
    const { staff } = backend;
    const folded = await fold(player);
    const { paid } = (await playDeucesWild(player)).round;
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 300 });
    backend.clock.now = Date.parse("2027-03-11T00:00:00+01:00");
    await player.post(`${HEADS_UP}/removeBet`);
    await staff.post(`/admin/rounds/${folded.id}/void`, { reason: "Malfunction" });
    await staff.post(`${player.walletPath}/withdraw`, { amount: 2000, reference: "out" });
    await staff.post(`${player.walletPath}/adjust`, { amount: -50, reference: "fix", reason: "Correction" });

    const first = await statementOf(player, "?from=2027-03-10&to=2027-03-10");
    const second = await statementOf(player, "?from=2027-03-11");
    const whole = await statementOf(player);
    expect(first).toMatchObject({ deposits: 100_000, withdrawals: 0, voids: 0, closing: { inPlay: 300 } });
    expect(first.games).toMatchObject([
      { game: "holdem-bonus", rounds: 1, staked: 1000, paid: 0, net: -1000 },
      { game: "deuces-wild", rounds: 1, staked: 500, paid },
    ]);
    expect(second).toMatchObject({ opening: first.closing, deposits: 0, withdrawals: 2000, adjustments: -50 });
    expect(second.games).toMatchObject([{ rounds: 0, voids: 1, voidedStakes: 1000 }, { voids: 0 }]);
    expect(whole).toMatchObject({ net: paid - 500, closing: await player.funds() });
    for (const { opening, deposits, withdrawals, adjustments, net, closing } of [first, second, whole])
      expect(total(opening) + deposits - withdrawals + adjustments + net).toBe(total(closing));
    expect((await player.get("/wallet/statement?from=2027-03-11")).statement).toEqual(second);
  });

  it("is empty outside the wallet's life, and refuses a period that runs backwards", async () => {
    const player = await backend.player();
    expect(await statementOf(player, "?to=1970-01-01")).toMatchObject({ deposits: 0, closing: { balance: 0 } });
    expect(await statementOf(player, "?from=2099-01-01")).toMatchObject({ deposits: 0, opening: { balance: 100_000 } });
    expect(verdict(await player.tryGet("/wallet/statement?from=2027-03-02&to=2027-03-01"))).toBe("400 invalid-request");
  });

  it("does not read the entries of its period", async () => {
    const player = await backend.player();
    backend.advance(1);
    const from = new Date(backend.clock.now).toISOString();
    await fillLedger(backend.runtime, player, 255);
    const { result, itemsRead } = await usageOf(backend.db, () => statementOf(player, `?from=${from}`));
    expect(result.deposits).toBe(255);
    expect(itemsRead).toBeLessThanOrEqual(4 + Math.log2(256));
  });
});

it("puts every change in the significant-events export, with who, when, why, before and after", async () => {
  const player = await backend.player();
  const { playerId } = player;
  const operator = backend.staffWith(["operator"], "olga");
  const slot = { kind: "loss", period: "week" };
  const start = backend.clock.now;
  for (const [who, path, body] of [
    [player, "/protection/setLimit", { ...slot, amount: 500 }],
    [player, "/protection/setLimit", { ...slot, amount: 900, reason: "A raise at work" }],
    [operator, `/admin/players/${playerId}/exclude`, { days: null, reason: "Signs of harm" }],
    [operator, `/admin/players/${playerId}/exclude`, { days: 1, reason: "No change" }],
    [operator, "/admin/games/deuces-wild/disable", { reason: "Fault" }],
    [operator, "/admin/games/deuces-wild/disable", { reason: "No change" }],
    [operator, "/admin/games/deuces-wild/enable", { reason: "Mended" }],
  ]) {
    backend.advance(1);
    await who.post(path, body);
  }
  backend.advance(3600);
  const { rows: all } = await exported(backend, "significant-events", "2027-03-10", "2027-03-12");
  const changes = all.filter(({ type }) => /^(limit-set|excluded|game-)/.test(type));
  const rows = changes.map(({ at, actor, actorId, type, reason, before, after }) => [
    (Date.parse(at) - start) / 1000,
    actorId ?? actor,
    type,
    reason,
    before,
    after,
  ]);
  expect(changes.map((row) => row.playerId ?? row.game)).toEqual([
    ...Array(3).fill(playerId),
    "deuces-wild",
    "deuces-wild",
  ]);
  const own = (amount, pending = null) => ({ ...slot, setBy: "player", amount, pending });
  const effectiveAt = new Date(start + 86_402_000).toISOString();
  expect(rows).toEqual([
    [1, "player", "limit-set", "The player's own request", own(null), own(500)],
    [2, "player", "limit-set", "A raise at work", own(500), own(500, { amount: 900, effectiveAt })],
    [3, "olga", "excluded", "Signs of harm", null, { until: null }],
    [5, "olga", "game-disabled", "Fault", { enabled: true }, { enabled: false }],
    [7, "olga", "game-enabled", "Mended", { enabled: false }, { enabled: true }],
  ]);
});
