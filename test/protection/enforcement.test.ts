import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  seatPlayers,
  showDown,
} from "../support/rounds.ts";
import { onNextWrite } from "../support/tables.ts";

const CONFIG = { reportTimeZone: "Europe/Malta", sessionSeconds: 100 * 86_400 };

let backend;
beforeAll(async () => {
  backend = await startBackend({ config: CONFIG });
});
afterAll(() => backend.stop());

const DAY = 86_400;
const limit = (player, kind, amount, period = "day") => player.post("/protection/setLimit", { kind, period, amount });
const left = async (player) => (await player.get("/protection")).protection.limits.map(({ remaining }) => remaining);
const ante = (player, amount, path = HEADS_UP) => player.tryPost(`${path}/placeAnte`, { ante: amount });
const deposit = (player, amount, reference) =>
  backend.staff.tryPost(`${player.walletPath}/deposit`, { amount, reference });
const voidRound = ({ id }) => backend.staff.post(`/admin/rounds/${id}/void`, { reason: "Malfunction" });
const fold = async (player) => (await player.post(`${atRound(await dealHoldem(player))}/fold`)).round;

describe("limits", () => {
  it("say which applies, how much is left and when it resets, and change nothing", async () => {
    const player = await backend.player();
    await fold(player);
    await limit(player, "loss", 5999);
    const { status, body } = await ante(player, 1000);
    const resetsAt = "2027-03-10T23:00:00.000Z";
    expect(status).toBe(422);
    expect(body).toMatchObject({ code: "limit-reached", kind: "loss", period: "day", setBy: "player", resetsAt });
    expect(body).toMatchObject({ limit: 5999, remaining: 4999, needed: 5000 });
    expect(body.detail).toBe(
      `This round could stake 5000, and the player's daily loss limit of 5999 has 4999 left. It resets at ${resetsAt}.`,
    );
    expect(await player.funds()).toEqual({ balance: 99_000, meter: 0, inPlay: 0 });
  });

  it("admit only what fits of bets that race across both games and several tables", async () => {
    const tables = await Promise.all([1, 2, 3].map(() => seatPlayers(backend, 0)));
    const player = await backend.player();
    for (const { path } of tables) await player.post(`${path}/join`);
    await player.post(`${MACHINE}/insertCoins`, { amount: 2500 });
    await limit(player, "wager", 7499);
    const answers = await Promise.all([
      player.tryPost(`${MACHINE}/deal`, { coins: 5, coinValue: 500 }),
      ...[HEADS_UP, ...tables.map(({ path }) => path)].map((path) => ante(player, 500, path)),
    ]);
    expect(answers.map(verdict).sort()).toEqual(["200", "200", ...Array(3).fill("422 limit-reached")]);
    expect(await left(player)).toEqual([2499]);
  });

  it("refuse a deal that another game's bet overtook between its decision and its write", async () => {
    const player = await backend.player();
    await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
    await limit(player, "loss", 1499);
    onNextWrite(backend.db, async (send) => {
      await player.post(`${HEADS_UP}/placeAnte`, { ante: 200 });
      return send();
    });
    expect(verdict(await player.tryPost(`${MACHINE}/deal`, { coins: 5, coinValue: 100 }))).toBe("422 limit-reached");
    expect(await player.funds()).toEqual({ balance: 99_300, meter: 500, inPlay: 200 });
  });

  it("admit only what fits of racing deposits, and answer a repeated reference even when used up", async () => {
    const player = await backend.player({ balance: 0 });
    await limit(player, "deposit", 300);
    const answers = await Promise.all([0, 1, 2, 3, 4, 5].map((n) => deposit(player, 100, `r${n}`)));
    expect(answers.map(verdict).sort()).toEqual([...Array(3).fill("200"), ...Array(3).fill("422 limit-reached")]);
    const booked = answers.findIndex(({ status }) => status === 200);
    expect((await deposit(player, 100, `r${booked}`)).body.entry).toEqual(answers[booked].body.entry);
    expect((await player.funds()).balance).toBe(300);
  });

  it("follow a bet that is doubled, lowered and taken back", async () => {
    const player = await backend.player();
    await limit(player, "wager", 10_000);
    await ante(player, 1000);
    await player.post(`${HEADS_UP}/doubleBet`);
    expect(verdict(await player.tryPost(`${HEADS_UP}/doubleBet`))).toBe("422 limit-reached");
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 500, bonus: 100 });
    expect(await left(player)).toEqual([7400]);
    await player.post(`${HEADS_UP}/removeBet`);
    expect(await left(player)).toEqual([10_000]);
  });

  it("never interrupt a hand, however they are tightened", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    await limit(player, "wager", 0);
    for (const street of ["flop", "turn", "river"]) await player.post(`${atRound(round)}/bet`, { street });
    expect((await player.get("/protection")).protection.limits).toMatchObject([{ used: 5000, remaining: 0 }]);
  });

  it("get back what a voided round used, in the periods in which it used it", async () => {
    const player = await backend.player();
    for (const kind of ["loss", "wager"]) for (const period of ["day", "week"]) await limit(player, kind, 9000, period);
    const yesterdays = [await fold(player), (await playDeucesWild(player)).round];
    backend.advance(DAY);
    const todays = await fold(player);
    await voidRound(await dealHoldem(player));
    await voidRound(await dealDeucesWild(player));
    for (const round of yesterdays) await voidRound(round);
    expect(await left(player)).toEqual([8000, 8000, 8000, 8000]);
    await voidRound(todays);
    expect(await left(player)).toEqual([9000, 9000, 9000, 9000]);
  });
});

describe("exclusion", () => {
  it("stops deposits and rounds in every real-money wallet, on tokens already issued, until it ends", async () => {
    const euros = await backend.player();
    const { playerId } = euros;
    const [pounds, fun] = await Promise.all(["GBP", "FUN"].map((currency) => backend.player({ playerId, currency })));
    const until = new Date(backend.clock.now + 2 * DAY * 1000).toISOString();
    expect((await euros.post("/protection/exclude", { days: 2 })).protection.exclusion).toEqual({ until });
    expect((await ante(pounds, 100)).body).toMatchObject({ status: 422, code: "excluded", until });
    const dollars = { walletPath: `/admin/players/${playerId}/wallets/USD` };
    expect(verdict(await deposit(dollars, 100, "new"))).toBe("422 excluded");
    expect(verdict(await ante(fun, 100))).toBe("200");
    backend.advance(2 * DAY - 0.001);
    expect(verdict(await ante(euros, 100))).toBe("422 excluded");
    backend.advance(0.001);
    expect(verdict(await ante(euros, 100))).toBe("200");
  });

  it("can be lengthened, and shortened by nobody", async () => {
    const player = await backend.player();
    const byStaff = async (days) =>
      (await backend.staff.post(`/admin/players/${player.playerId}/exclude`, { days, reason: "Asked" })).exclusion;
    const month = await byStaff(30);
    expect(await byStaff(1)).toEqual(month);
    expect((await player.post("/protection/exclude", { days: 1 })).protection.exclusion).toEqual(month);
    await player.post("/protection/exclude", { days: null });
    expect(await byStaff(36_500)).toEqual({ until: null });
  });

  it("lets open rounds finish and money leave, and a placed bet be lowered but not raised", async () => {
    const player = await backend.player();
    const hand = await dealDeucesWild(player);
    await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
    const { round } = (await ante(player, 1000)).body;
    await player.post("/protection/exclude", { days: null });
    expect(verdict(await player.tryPost(`${HEADS_UP}/doubleBet`))).toBe("422 excluded");
    expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 900, bonus: 200 }))).toBe("422 excluded");
    expect(verdict(await ante(player, 500))).toBe("200");
    await player.post(`${atRound(round)}/deal`);
    await showDown(player, round);
    await player.post(`${atRound(hand)}/draw`);
    expect(verdict(await player.tryPost(`${MACHINE}/deal`))).toBe("422 excluded");
    const { wallet } = await player.post(`${MACHINE}/coinsOut`);
    await backend.staff.post(`${player.walletPath}/withdraw`, { amount: wallet.balance, reference: "all" });
    expect(await player.funds()).toEqual({ balance: 0, meter: 0, inPlay: 0 });
  });

  it("refuses a bet that was taken back and is placed again in the same shared round", async () => {
    const { path, players } = await seatPlayers(backend, 2);
    for (const player of players) await ante(player, 100, path);
    await players[0].post("/protection/exclude", { days: 1 });
    await players[0].post(`${path}/removeBet`);
    expect(verdict(await ante(players[0], 100, path))).toBe("422 excluded");
  });

  it("covers play money too when it is asked for from there", async () => {
    const fun = await backend.player({ currency: "FUN" });
    const euros = await backend.player({ playerId: fun.playerId });
    await fun.post("/protection/exclude", { days: 1 });
    for (const wallet of [fun, euros]) expect(verdict(await ante(wallet, 100))).toBe("422 excluded");
  });

  it("holds for a player who has never been seen", async () => {
    await backend.staff.post("/admin/players/stranger/exclude", { days: null, reason: "National register" });
    expect(verdict(await deposit({ walletPath: "/admin/players/stranger/wallets/EUR" }, 1, "a"))).toBe("422 excluded");
  });
});

describe("the least time between round starts", () => {
  it("holds across games, and not against changing or placing again a bet in the same round", async () => {
    const paced = await backend.another({ ...CONFIG, minRoundSeconds: 5 });
    const { path, players } = await seatPlayers(paced, 2);
    const [player] = players;
    await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
    for (const each of players) await ante(each, 100, path);
    const nextRoundAt = new Date(backend.clock.now + 5000).toISOString();
    backend.advance(4.999);
    await player.post(`${path}/doubleBet`);
    await player.post(`${path}/removeBet`);
    expect(verdict(await ante(player, 100, path))).toBe("200");
    expect((await player.tryPost(`${MACHINE}/deal`)).body).toMatchObject({ code: "too-fast", waitMs: 1, nextRoundAt });
    expect((await player.get("/protection")).protection).toMatchObject({ minRoundSeconds: 5, nextRoundAt });
    backend.advance(0.001);
    const answers = await Promise.all([player.tryPost(`${MACHINE}/deal`), ante(player, 100)]);
    expect(answers.map(verdict).sort()).toEqual(["200", "422 too-fast"]);
  });
});

describe("the routes", () => {
  it("repeat their first answer for the same key, and do not exclude again", async () => {
    const player = await backend.player();
    const once = key();
    const first = await player.post("/protection/exclude", { days: 1 }, once);
    backend.advance(DAY);
    expect(await player.post("/protection/exclude", { days: 1 }, once)).toEqual(first);
    expect((await player.get("/protection")).protection.exclusion).toBeNull();
  });

  it("show staff both settings of a limit, with what is waiting", async () => {
    const player = await backend.player();
    const path = `/admin/players/${player.playerId}`;
    const terms = { currency: "EUR", kind: "loss", period: "week", reason: "Affordability" };
    await limit(player, "loss", 900, "week");
    for (const amount of [500, null]) await backend.staff.post(`${path}/setLimit`, { ...terms, amount });
    const pending = { amount: null, effectiveAt: new Date(backend.clock.now + DAY * 1000).toISOString() };
    const { wallets } = await backend.staffWith(["auditor"]).get(`${path}/protection`);
    expect(wallets).toEqual([(await player.get("/protection")).protection]);
    expect(wallets[0].limits).toMatchObject([{ amount: 500, player: { amount: 900 }, operator: { pending } }]);
  });

  it("refuse bad input by name, the wrong role and a closed session", async () => {
    const player = await backend.player();
    const good = { kind: "loss", period: "day", amount: 1 };
    const staffPath = `/admin/players/${player.playerId}`;
    for (const [who, path, body, field] of [
      [player, "/protection/setLimit", { kind: "loss", period: "day" }, "amount"],
      ...[-1, 1.5, "5", 1e13].map((amount) => [player, "/protection/setLimit", { ...good, amount }, "amount"]),
      [player, "/protection/setLimit", { ...good, period: "year" }, "period"],
      [player, "/protection/setLimit", { ...good, setBy: "operator" }, "setBy"],
      ...[undefined, 0, 0.5, 1e9].map((days) => [player, "/protection/exclude", { days }, "days"]),
      [backend.staff, `${staffPath}/exclude`, { days: 1, reason: " " }, "reason"],
      [backend.staff, `${staffPath}/setLimit`, { ...good, reason: "Why" }, "currency"],
      [backend.staff, "/admin/games/roulette/disable", { reason: "Why" }, "game"],
    ]) {
      expect((await who.tryPost(path, body)).body).toMatchObject({ status: 400, errors: [{ path: field }] });
    }
    for (const path of [`${staffPath}/exclude`, `${staffPath}/setLimit`, "/admin/games/deuces-wild/disable"]) {
      expect(verdict(await backend.staffWith(["cashier", "auditor"]).tryPost(path))).toBe("403 forbidden");
      expect(verdict(await player.tryPost(path))).toBe("401 unauthenticated");
    }
    await backend.staff.post(`${player.walletPath}/closeSessions`);
    expect(verdict(await player.tryPost("/protection/setLimit", good))).toBe("401 token-expired");
    expect((await backend.staff.get(`${staffPath}/protection`)).wallets).toMatchObject([
      { limits: [], exclusion: null },
    ]);
  });
});

it("leaves accounts that reconcile with their events", async () => {
  await backend.jobs.projector();
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});
