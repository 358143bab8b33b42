import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { freeRoundsFor } from "../../functions/features/free-rounds/index.ts";
import { readOutbox } from "../../functions/features/wallets/index.ts";
import { exported } from "../books/reading.ts";
import { CENT, loseAnswer, startCasino } from "../platforms/casino.ts";
import { verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { deal, dealWinner, draw, offers, playFree, termsFor, tryDeal, voidRound, winFree } from "./support.ts";

let casino;
let prepaid;
beforeAll(async () => {
  casino = await startCasino();
  [prepaid] = (await casino.ask("/freebet/prepaids/list", {})).body;
});
afterAll(() => casino.stop());

const rewardFor = (user, fields = {}) => ({
  ...{ reward_uuid: randomUUID(), prepaid_uuid: prepaid.prepaid_uuid, user, game_code: "deuces-wild" },
  ...{ currency: "EUR", bet_value: 500_000, bet_count: 2, ...fields },
});
const create = (reward, platform?) => casino.ask("/freebet/rewards/create", reward, platform);
async function rewarded(fields = {}) {
  const reward = rewardFor(randomUUID(), fields);
  expect(verdict(await create(reward))).toBe("200");
  const player = await casino.launch({ user: reward.user, balance: 0n });
  return { reward, player, grant: (await offers(player))[0] };
}

describe("Hub88's rewards", () => {
  it("are offered for the games that one stake plays", async () => {
    const games = (await casino.ask("/game/list", {})).body;
    expect(games.filter((game) => game.freebet_support).map((game) => game.game_code)).toEqual(["deuces-wild"]);
    expect(prepaid).toMatchObject({ game_code: "deuces-wild", bet_value: null });
    expect((await casino.ask("/freebet/prepaids/list", { game_code: "holdem-bonus" })).body).toEqual([]);
  });

  it("are a free bet of 0 and a win, for a player who had never launched", async () => {
    const { reward, player, grant } = await rewarded({ end_time: "2027-04-01 10:00:00" });
    expect(grant).toMatchObject({ stake: 500, left: 2, expiresAt: "2027-04-01T10:00:00.000Z" });
    const round = await winFree(casino, player, grant);
    const free = { is_free: true, reward_uuid: reward.reward_uuid, round: round.id };
    expect(player.transactions().slice(-2)).toMatchObject([
      { ...free, kind: "bet", amount: 0n },
      { ...free, kind: "win", amount: BigInt(round.paid) * CENT, round_closed: true },
    ]);
    expect(player.gain()).toBe(round.paid);
    await voidRound(casino, round);
    expect([player.gain(), (await offers(player))[0].left]).toEqual([0, 2]);
    expect(verifyEvidence(await player.get(`/rounds/${round.id}/evidence`)).ok).toBe(true);
  });

  it("are granted once for an id within a platform, even to two players at once", async () => {
    const reward = rewardFor("anna");
    const answers = await Promise.all([create(reward), create({ ...reward, user: "bert" })]);
    expect(answers.map(verdict).sort()).toEqual(["200", "422 reference-reused"]);
    expect(verdict(await create(reward, "other"))).toBe("200");
  });

  it.each([
    ["bet_value", { bet_value: 500_001 }],
    ["bet_count", { bet_count: 0 }],
    ["currency", { currency: "FUN" }],
    ["prepaid_uuid", { game_code: "holdem-bonus" }],
    ["end_time", { end_time: "2020-01-01T00:00:00" }],
    ["start_time", { start_time: "2027-02-30T00:00:00" }],
    ["user", { user: "a/b" }],
  ])("name a wrong %s", async (path, fields) => {
    const { status, body } = await create(rewardFor("carl", fields));
    expect([status, body.errors[0].path]).toEqual([400, path]);
  });

  it("wait for their start", async () => {
    const { player, grant } = await rewarded({ start_time: new Date(casino.clock.now + 5000).toISOString() });
    expect(grant).toBeUndefined();
    casino.advance(5);
    expect(await offers(player)).toHaveLength(1);
  });

  it("are cancelled by their own casino alone, and staff grant none", async () => {
    const { reward, player, grant } = await rewarded();
    const byStaff = [
      await casino.staff.tryPost(`/admin/free-rounds/${grant.id}/cancel`, { reason: "A test" }),
      await casino.staff.tryPost("/admin/free-rounds", termsFor(casino, player)),
    ];
    expect(byStaff.map(verdict)).toEqual(["422 platform-wallet", "422 platform-wallet"]);
    expect(verdict(await casino.ask("/freebet/rewards/cancel", reward, "other"))).toBe("404 not-found");
    expect((await casino.ask("/freebet/rewards/cancel", reward)).body.status).toBe("cancelled");
    expect(verdict(await tryDeal(player, grant))).toBe("409 no-free-round");
  });

  it("lose no round to a bet that goes unanswered, and no win", async () => {
    const { player, grant } = await rewarded();
    casino.wallet.next("bet", loseAnswer);
    expect(verdict(await tryDeal(player, grant))).toBe("503 try-again");
    expect(await offers(player)).toMatchObject([{ left: 2 }]);
    const round = await dealWinner(casino, player, grant);
    casino.wallet.next("win", "RS_ERROR_UNKNOWN");
    const { paid } = await draw(player, round);
    await casino.work(60);
    expect([player.gain(), await casino.waiting("pending")]).toEqual([paid, []]);
  });
});

describe("a grant that holds its winnings", () => {
  const supplier = () => freeRoundsFor(casino.runtime, "other");
  async function holding(count) {
    const player = await casino.launch({ platform: "other" });
    const terms = { reference: randomUUID(), user: player.user, game: "deuces-wild", currency: "EUR", stake: 500 };
    const grant = await supplier().grant({
      ...terms,
      count,
      expiresAt: casino.clock.now + 60_000,
      holdsWinnings: true,
    });
    const queued = async () =>
      (await readOutbox(casino.db, "other")).filter((each) => each.playerId === player.playerId);
    return { player, grant, queued };
  }

  it("sends them once when it is played out, and leaves a later void to a person", async () => {
    const { player, grant, queued } = await holding(2);
    const first = await winFree(casino, player, grant);
    expect([player.transactions(), await offers(player)]).toMatchObject([[], [{ won: first.paid, held: true }]]);
    const last = await playFree(player, grant);
    expect(player.transactions()).toMatchObject([{ kind: "win", amount: BigInt(first.paid + last.paid) * CENT }]);
    expect((await player.get("/wallet/ledger")).items).toContainEqual(
      expect.objectContaining({ type: "free-win", roundId: null, game: "deuces-wild" }),
    );
    await voidRound(casino, first);
    expect(await queued()).toContainEqual(
      expect.objectContaining({ kind: "rollback", status: "stuck", cause: "winnings-sent", amount: first.paid }),
    );
    expect([player.transactions().length, await offers(player)]).toEqual([1, []]);
    for (const { id } of [first, last])
      expect(verifyEvidence(await player.get(`/rounds/${id}/evidence`)).ok).toBe(true);
  });

  it("sends them at its expiry, after a hand in play, and even if they are nothing", async () => {
    const [playing, idle] = [await holding(3), await holding(3)];
    const round = await dealWinner(casino, playing.player, playing.grant);
    casino.advance(60);
    await casino.jobs.freerounds();
    expect([await playing.queued(), await idle.queued()]).toMatchObject([[], [{ kind: "win", amount: 0 }]]);
    const { paid } = await draw(playing.player, round);
    expect(playing.player.transactions()).toMatchObject([{ amount: BigInt(paid) * CENT }]);
  });

  it("has its rounds in its own casino's export of play, and in no other's", async () => {
    const { player, grant } = await holding(2);
    const { id } = await playFree(player, grant);
    const rowsFor = async (platform) =>
      (await exported(casino, "game-play", "2027-03-10", "2027-03-10", { platform, playerId: player.playerId })).rows;
    expect(await rowsFor("other")).toMatchObject([{ roundId: id, platform: "other", freeRound: grant.id }]);
    expect(await rowsFor("acme")).toEqual([]);
  });

  it("forfeits them when its casino cancels it", async () => {
    const { player, grant, queued } = await holding(3);
    const won = await winFree(casino, player, grant);
    const round = await deal(player, grant);
    await supplier().cancel(grant.reference);
    await draw(player, round);
    await voidRound(casino, won);
    expect([player.transactions(), await queued()]).toEqual([[], []]);
  });
});

it("has in the statement what the casino's wallet has paid, and reconciles", async () => {
  casino.advance(10);
  await casino.jobs.sequencer();
  await casino.jobs.projector();
  const { rows } = await casino.staff.get("/admin/platforms/acme/statement?month=2027-03");
  const freePaid = Number([...casino.wallet.balances.values()].reduce((sum, each) => sum + each) / CENT);
  expect(rows).toMatchObject([{ game: "deuces-wild", freeRounds: 1, freePaid, rounds: 0, staked: 0, ggr: 0 }]);
  expect((await reconcile(casino.runtime)).differences).toEqual([]);
});
