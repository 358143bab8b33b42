import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { playerClient, staffClient } from "../../client/index.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { exported } from "../books/reading.ts";
import { boxes, dice, gameFolder } from "../packages/writing.ts";
import { startBackend } from "../support/backend.ts";
import { key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { MACHINE, playDeucesWild } from "../support/rounds.ts";
import { deal, draw, grantTo, offers, playFree, termsFor, tryDeal, voidRound, winFree } from "./support.ts";

const { write } = gameFolder();
let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { gamePackages: [write(dice()), write(boxes())] } });
});
afterAll(() => backend.stop());

const tryGrant = (player, terms) => backend.staff.tryPost("/admin/free-rounds", termsFor(backend, player, terms));
const cancel = ({ id }) => backend.staff.post(`/admin/free-rounds/${id}/cancel`, { reason: "A mistake" });
async function granted(terms = {}, wallet = { balance: 0 }) {
  const player = await backend.player(wallet);
  return [player, await grantTo(backend, player, terms)];
}

describe("a grant", () => {
  it("is listed for its player and for staff", async () => {
    const [player, grant] = await granted();
    const { id, expiresAt } = grant;
    expect(await offers(player)).toEqual([{ id, game: "deuces-wild", stake: 500, left: 3, won: 0, expiresAt }]);
    expect((await backend.staff.get(`/admin/players/${player.playerId}/free-rounds`)).items).toEqual([grant]);
  });

  it("is made once for a reference, in a race and after its end", async () => {
    const player = await backend.player();
    const terms = termsFor(backend, player, { count: 1 });
    const answers = await Promise.all([1, 2, 3, 4].map(() => tryGrant(player, terms)));
    expect(new Set(answers.map(({ body }) => body.grant.id)).size).toBe(1);
    await playFree(player, answers[0].body.grant);
    expect((await tryGrant(player, terms)).body.grant).toMatchObject({ left: 0, status: "played" });
    expect(verdict(await tryGrant(player, { ...terms, count: 2 }))).toBe("422 reference-reused");
    expect(await offers(player)).toEqual([]);
  });

  it.each([
    ["game", { game: "holdem-bonus" }],
    ["game", { game: "three-boxes" }],
    ["game", { game: "constructor" }],
    ["stake", { stake: 501 }],
    ["count", { count: 0 }],
    ["currency", { currency: "CHF" }],
    ["expiresAt", { expiresAt: "2020-01-01T00:00:00Z" }],
    ["expiresAt", { expiresAt: "2099-01-01T00:00:00" }],
  ])("names a wrong %s", async (path, terms) => {
    const { status, body } = await tryGrant(await backend.player(), terms);
    expect([status, body.errors[0].path]).toEqual([400, path]);
  });

  it("needs an operator, and room in the wallet", async () => {
    const player = await backend.player();
    const asCashier = await backend.staffWith(["cashier"]).tryPost("/admin/free-rounds", termsFor(backend, player));
    expect(verdict(asCashier)).toBe("403 forbidden");
    for (let made = 0; made < 20; made++) await grantTo(backend, player);
    expect(verdict(await tryGrant(player))).toBe("422 above-maximum");
  });

  it.each([
    ["exclude", { days: 1 }, "422 excluded"],
    ["suspend", {}, "422 suspended"],
  ])("is neither given nor played after %s", async (action, terms, refusal) => {
    const [player, grant] = await granted();
    await backend.staff.post(`/admin/players/${player.playerId}/${action}`, { ...terms, reason: "A test" });
    expect([verdict(await tryGrant(player)), verdict(await tryDeal(player, grant))]).toEqual([refusal, refusal]);
  });
});

describe("a free round", () => {
  it("is played at the grant's stake, debits nothing and pays real money", async () => {
    const [player, grant] = await granted({ stake: 125 });
    const { machine } = await player.get(MACHINE);
    const dealt = await player.post(`${MACHINE}/deal`, { freeRound: grant.id, coins: 1, coinValue: 500 });
    expect(dealt.round).toMatchObject({ freeRound: grant.id, coins: 5, coinValue: 25 });
    expect(dealt.machine).toMatchObject({ coins: machine.coins, coinValue: machine.coinValue });
    expect(await player.funds()).toEqual({ balance: 0, meter: 0, inPlay: 0 });
    await voidRound(backend, dealt.round);
    const { paid } = await winFree(backend, player, grant);
    expect(await player.funds()).toEqual({ balance: 0, meter: paid, inPlay: 0 });
    expect(await offers(player)).toMatchObject([{ left: 2, won: paid }]);
    expect((await player.get("/wallet/ledger")).items).toMatchObject([{ type: "free-win", amount: paid }]);
  });

  it("is played no more often than granted, whatever races", async () => {
    const [player, grant] = await granted();
    let played = 0;
    for (let turn = 0; turn < 5; turn++) {
      const answers = await Promise.all([1, 2, 3].map(() => tryDeal(player, grant)));
      for (const { body } of answers.filter(({ status }) => status === 200))
        played += +!!(await draw(player, body.round));
    }
    expect(played).toBe(3);
    expect(verdict(await tryDeal(player, grant))).toBe("409 no-free-round");
  });

  it("is used once by a repeated request, and only by its own player in its own game", async () => {
    const [[player, grant], other] = [await granted(), await backend.player()];
    expect(verdict(await tryDeal(other, grant))).toBe("409 no-free-round");
    expect(verdict(await tryDeal(player, { id: "constructor" }))).toBe("409 no-free-round");
    const bet = await player.tryPost("/games/dice/bet", { freeRound: grant.id, guess: 1 });
    expect(verdict(bet)).toBe("409 no-free-round");
    const request = [`${MACHINE}/deal`, { freeRound: grant.id }, key()];
    expect(await player.post(...request)).toEqual(await player.post(...request));
    expect(await offers(player)).toMatchObject([{ left: 2 }]);
  });

  it("comes back when it is voided, even after the grant was played out", async () => {
    const [player, grant] = await granted({ count: 1 });
    const round = await winFree(backend, player, grant);
    await player.post(`${MACHINE}/coinsOut`);
    expect(await offers(player)).toEqual([]);
    await voidRound(backend, round);
    expect(await offers(player)).toMatchObject([{ left: 1, won: 0 }]);
    expect(await player.funds()).toEqual({ balance: 0, meter: 0, inPlay: 0 });
  });

  it("finishes after a cancel, which a void does not undo", async () => {
    const [player, grant] = await granted();
    const round = await deal(player, grant);
    expect((await cancel(grant)).grant).toMatchObject({ status: "cancelled", left: 0 });
    await voidRound(backend, await draw(player, round));
    expect(verdict(await tryDeal(player, grant))).toBe("409 no-free-round");
    expect((await cancel(grant)).grant).toMatchObject({ status: "cancelled", left: 0 });
  });

  it("counts toward no limit", async () => {
    const [player, grant] = await granted({}, { balance: 1000 });
    await player.post("/protection/setLimit", { kind: "wager", period: "day", amount: 500 });
    await player.post("/protection/setLimit", { kind: "loss", period: "day", amount: 500 });
    const before = (await player.get("/protection")).protection.limits;
    await winFree(backend, player, grant);
    expect((await player.get("/protection")).protection.limits).toEqual(before);
    await playDeucesWild(player);
    expect((await playFree(player, grant)).status).toBe("settled");
  });

  it("has evidence, a replay and a place in the history", async () => {
    const [player, grant] = await granted();
    const round = await winFree(backend, player, grant);
    expect((await player.get("/rounds")).items[0]).toMatchObject({ id: round.id, freeRound: grant.id });
    expect(verifyEvidence(await player.get(`/rounds/${round.id}/evidence`)).ok).toBe(true);
    await voidRound(backend, round);
    expect(verifyEvidence(await backend.staff.get(`/admin/rounds/${round.id}/evidence`)).ok).toBe(true);
    expect(JSON.stringify(await backend.staff.get(`/admin/rounds/${round.id}`))).toContain("free-void");
  });

  it("is offered by a package's game, also through the typed client", async () => {
    const { playerId, currency, token } = await backend.player({ balance: 0 });
    const staff = staffClient({ url: backend.url, token: await backend.staff.token() });
    const terms = termsFor(backend, { playerId }, { game: "dice", count: 2, stake: 300 });
    const { grant } = await staff.grantFreeRounds({ playerId, currency }, terms);
    const player = playerClient({ url: backend.url, token });
    const game = player.game("dice");
    const { lastRound, wallet } = await game.bet(await game.table(), { freeRound: grant.id, guess: 1 });
    expect(lastRound).toMatchObject({ freeRound: grant.id, stake: 300, status: "settled", paid: wallet.balance });
    expect(await player.freeRounds()).toMatchObject({ items: [{ left: 1, won: wallet.balance }] });
    expect((await staff.replay(lastRound.id)).verification.ok).toBe(true);
  });

  it("cannot be played once it has expired, and the job then ends its grant", async () => {
    const [player, grant] = await granted({ expiresAt: new Date(backend.clock.now + 60_000).toISOString() });
    backend.advance(60);
    expect(verdict(await tryDeal(player, grant))).toBe("409 no-free-round");
    expect(await offers(player)).toEqual([]);
    await backend.jobs.freerounds();
    expect((await backend.staff.get(`/admin/players/${player.playerId}/free-rounds`)).items).toEqual([]);
  });
});

it("keeps free rounds apart from revenue, in books that balance", async () => {
  const [player, grant] = await granted({ currency: "GBP" }, { currency: "GBP", balance: 1000 });
  const voided = await winFree(backend, player, grant);
  await voidRound(backend, voided);
  const freePaid = (await winFree(backend, player, grant)).paid + (await playFree(player, grant)).paid;
  const { paid } = (await playDeucesWild(player)).round;
  const { statement } = await player.get("/wallet/statement");
  expect(statement).toMatchObject({ freePaid, rounds: 1, staked: 500, paid, voids: 0 });
  backend.advance(10);
  await backend.jobs.sequencer();
  await backend.jobs.projector();
  const report = await backend.staff.get("/admin/reports/daily?currency=GBP&day=2027-03-10");
  expect(report).toMatchObject({ freeRounds: 2, freePaid, grossGamingRevenue: 500 - paid });
  expect(report.games).toMatchObject([{ rounds: 1, voids: 0, liveVoids: 0 }]);
  expect(report.closing.balance + report.closing.meter).toBe(1000 - 500 + paid + freePaid);
  const events = (await backend.staff.get(`/admin/significant-events?playerId=${player.playerId}&limit=200`)).items;
  expect(events.find(({ roundId }) => roundId === voided.id)).toMatchObject({ type: "void", amount: -voided.paid });
  expect(events.find(({ reference }) => reference === grant.id)).toMatchObject({ reason: "A welcome", amount: 1500 });
  for (const kind of ["ledger", "rounds", "balances", "game-play"]) {
    const { manifest } = await exported(backend, kind, "2027-03-10", "2027-03-10", { currency: "GBP" });
    expect(JSON.stringify(manifest.totals), kind).toMatch(new RegExp(`freePaid":${freePaid}\\b`));
  }
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});
