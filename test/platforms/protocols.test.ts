// What docs/casinos/README.md promises, in every protocol. A new protocol needs a line in SIDES.
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { PROTOCOLS } from "../../functions/features/wallets/index.ts";
import { dealWinner, draw, offers, tryDeal, winFree } from "../free-rounds/support.ts";
import { everything, key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, HEADS_UP, MACHINE, playHoldem } from "../support/rounds.ts";
import { drawWinningHand, HUB88, loseAnswer, startCasino } from "./casino.ts";
import { SOFTSWISS } from "./softswiss-casino.ts";

const SIDES = {
  hub88: {
    side: HUB88,
    async grant(casino, user, count) {
      const [prepaid] = (await casino.ask("/freebet/prepaids/list", {})).body;
      const reward = { reward_uuid: `for-${user}`, user, currency: "EUR", bet_value: 25_000, bet_count: count };
      return casino.ask("/freebet/rewards/create", { ...prepaid, ...reward });
    },
    says: {
      noMoney: "RS_ERROR_NOT_ENOUGH_MONEY",
      limit: "RS_ERROR_LIMIT_REACHED",
      disabled: "RS_ERROR_USER_DISABLED",
      malformed: "RS_ERROR_WRONG_SYNTAX",
      failure: "RS_ERROR_UNKNOWN",
    },
  },
  softswiss: {
    side: SOFTSWISS,
    grant(casino, user, count) {
      const issue = { issue_id: `for-${user}`, account: { id: user, currency: "EUR" }, games: ["deuces-wild"] };
      const terms = {
        freespins_quantity: count,
        bet_level: 1,
        valid_until: new Date(casino.runtime.now() + 86_400_000),
      };
      casino.wallet.books.issues.set(issue.issue_id, { user, currency: "EUR" });
      return casino.ask("/freespins/issue", { ...issue, ...terms });
    },
    says: { noMoney: 100, limit: 105, disabled: 110, malformed: 400, failure: 500 },
  },
};

const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];

it("covers every protocol", () => expect(Object.keys(SIDES)).toEqual(Object.keys(PROTOCOLS)));

describe.each(Object.entries(SIDES))("with a casino that speaks %s", (_, { side, grant, says }) => {
  let casino, player;
  const players = [];
  beforeAll(async () => {
    casino = await startCasino({ side, config: { sessionSeconds: 30 * 86_400 } });
  });
  afterAll(() => casino.stop());
  beforeEach(async () => {
    player = await casino.launch();
    players.push(player);
    casino.logs.length = 0;
  });
  afterEach(async () => {
    expect([await casino.waiting("pending"), await casino.waiting("stuck")]).toEqual([[], []]);
    expect(casino.wallet.books?.faults ?? []).toEqual([]);
  });

  const kinds = () => player.transactions().map(({ kind }) => kind);
  const voidRound = ({ id }) => casino.staff.post(`/admin/rounds/${id}/void`, { reason: "A test" });
  const net = async () =>
    (await everything(player, "/rounds"))
      .flatMap((round) => round.seats ?? round)
      .reduce((sum, { paid, staked }) => sum + paid - staked, 0);

  it("a launch calls no wallet, and the page then shows the casino's balance", async () => {
    expect(player.calls()).toEqual([]);
    expect((await player.get("/wallet")).wallet).toMatchObject({ platform: "acme", balance: 100_000 });
  });

  it("won and lost rounds move what they staked and paid, and their voids move it back", async () => {
    const rounds = [];
    while (!rounds.some(({ paid }) => paid > 0) || !rounds.some(({ paid }) => paid === 0)) {
      const dealt = await player.post(...DEAL);
      const { round, wallet } = await player.post(`${atRound(dealt.round)}/draw`, { positions: [0, 1, 2, 3, 4] });
      rounds.push(round);
      expect([player.gain(), wallet.balance]).toEqual([await net(), 100_000 + player.gain()]);
    }
    expect(kinds()).toEqual(rounds.flatMap(() => ["bet", "win"]));
    for (const round of rounds) await voidRound(round);
    expect(player.gain()).toBe(0);
  });

  it("a bet can be raised, lowered, taken back and made again", async () => {
    for (const ante of [500, 800, 300]) {
      await player.post(`${HEADS_UP}/placeAnte`, { ante });
      expect(player.gain()).toBe(-ante);
    }
    await player.post(`${HEADS_UP}/removeBet`);
    expect(player.gain()).toBe(0);
    const { wallet } = await playHoldem(player);
    expect([player.gain(), wallet.balance]).toEqual([await net(), 100_000 + player.gain()]);
  });

  it("a currency without decimals is counted in whole units", async () => {
    const kenji = await casino.launch({ currency: "JPY" });
    const { wallet } = await kenji.post(`${HEADS_UP}/placeAnte`, { ante: 200 });
    expect([wallet.balance, kenji.gain()]).toEqual([800, -20_000]);
  });

  it.each([
    ["noMoney", "422 insufficient-funds", ["bet"]],
    ["limit", "422 limit-reached", ["bet"]],
    ["disabled", "403 forbidden", ["bet", "rollback"]],
    ["malformed", "503 try-again", ["bet", "rollback"]],
  ])("a bet that is refused as %s gives %s and no cards", async (reason, expected, sent) => {
    for (const kind of sent) casino.wallet.next(kind, says[reason]);
    expect(verdict(await player.tryPost(...DEAL))).toBe(expected);
    await casino.work();
    expect([kinds(), player.gain(), (await player.get(MACHINE)).round]).toEqual([sent, 0, null]);
    expect(casino.alarms().includes("PlatformRejectsUs")).toBe(reason === "malformed");
  });

  const afterBooking =
    (status, text) =>
    ({ book, response }) => {
      book();
      response.writeHead(status).end(text);
    };
  it.each([
    ["is lost", loseAnswer],
    ["is a proxy's page", afterBooking(502, "<h1>Bad Gateway</h1>")],
    ["is an empty object", afterBooking(200, "{}")],
    ["is a bare 400", afterBooking(400, "")],
  ])("a bet whose answer %s is rolled back, and the same key makes a new one", async (_, act) => {
    const headers = key();
    casino.wallet.next("bet", act);
    expect(verdict(await player.tryPost(...DEAL, headers))).toBe("503 try-again");
    await player.post(...DEAL, headers);
    await casino.work();
    expect([kinds(), player.gain()]).toEqual([["bet", "bet", "rollback"], -500]);
  });

  it("a bet that arrives after its rollback costs nothing", async () => {
    casino.wallet.next("bet", async ({ reply }) => {
      await casino.work(9);
      reply();
    });
    expect(verdict(await player.tryPost(...DEAL))).toBe("503 try-again");
    await casino.work(2);
    expect([player.gain(), (await player.get(MACHINE)).round]).toEqual([0, null]);
  });

  it("a win is sent until it is confirmed, and is credited once", async () => {
    const { wallet } = await drawWinningHand(casino, player, loseAnswer);
    expect(wallet.owed).toMatchObject([{ type: "win", status: "pending" }]);
    casino.wallet.next("win", says.failure);
    expect([await casino.work(9), await casino.work(9)]).toMatchObject([{ tried: 1 }, { tried: 1 }]);
    expect([kinds().slice(-3), player.gain()]).toEqual([["win", "win", "win"], await net()]);
  });

  it("a refused win is stuck until staff send it again", async () => {
    await drawWinningHand(casino, player, says.disabled);
    await casino.work(3600);
    const [{ id, amount }] = await casino.waiting("stuck");
    expect([player.gain(), casino.alarms()]).toEqual([
      (await net()) - amount,
      expect.arrayContaining(["PlatformTransactionStuck"]),
    ]);
    await casino.staff.post(`/admin/platforms/acme/transactions/${id}/retry`, { reason: "Agreed by phone" });
    expect(player.gain()).toBe(await net());
  });

  it("free rounds are granted once, cost nothing, and are paid once although an answer is lost", async () => {
    const repeats = await Promise.all([1, 2].map(() => grant(casino, player.user, 2)));
    const [offer, ...others] = await offers(player);
    expect([repeats.map(verdict), others]).toEqual([["200", "200"], []]);
    const first = await winFree(casino, player, offer);
    const last = await dealWinner(casino, player, offer);
    casino.wallet.next("win", loseAnswer);
    const { paid } = await draw(player, last);
    await casino.work(9);
    expect([player.gain(), verdict(await tryDeal(player, offer))]).toEqual([first.paid + paid, "409 no-free-round"]);
  });

  it("the month's statement comes to what the wallet took in, less the stakes of open rounds", async () => {
    casino.advance(10);
    await casino.jobs.sequencer();
    await casino.jobs.projector();
    const { rows } = await casino.staff.get("/admin/platforms/acme/statement?month=2027-03");
    const sum = (field) => rows.reduce((total, row) => total + (row.currency === "EUR" ? row[field] : 0), 0);
    let gained = 0;
    for (const each of players) gained += each.gain() + (await each.get("/wallet")).wallet.inPlay;
    expect([sum("freeRounds"), sum("freePaid") - sum("ggr")]).toEqual([2, gained]);
  });

  it("the wallet check plays its cases, and leaves the balance as it was", async () => {
    const terms = { user: player.user, token: player.secret, currency: "EUR" };
    const { checks } = await casino.staff.post("/admin/platforms/acme/check", terms);
    const passed = checks.filter(({ ok }) => ok).map(({ name }) => name);
    expect(passed).toEqual(expect.arrayContaining(["lost-round", "void", "too-little-money", "balance-kept"]));
    expect(player.gain()).toBe(0);
  });

  it("all of that reconciles", async () => expect((await reconcile(casino.runtime)).differences).toEqual([]));
});
