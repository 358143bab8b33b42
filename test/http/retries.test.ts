import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { everything, key, verdict } from "../support/callers.ts";
import { atRound, dealDeucesWild, dealHoldem, HEADS_UP, MACHINE, showDown } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const atOnce = (count, send) => Promise.all(Array.from({ length: count }, (_, index) => send(index)));
const tally = (answers) =>
  answers.map(verdict).reduce((counts, each) => Object.assign(counts, { [each]: (counts[each] ?? 0) + 1 }), {});
const entries = async (player, type) =>
  (await everything(player, "/wallet/ledger?limit=200")).filter((entry) => entry.type === type);

describe("an Idempotency-Key", () => {
  it("gives the first answer again, in any field order, long after the round has moved on", async () => {
    const player = await backend.player();
    const retry = key();
    const first = await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 100 }, retry);
    await showDown(player, (await player.post(`${atRound(first.body.round)}/deal`)).round);
    const funds = await player.funds();
    const again = await player.tryPost(`${HEADS_UP}/placeAnte`, '{ "bonus": 100, "ante": 1000 }', retry);
    expect([again.text, await player.funds()]).toEqual([first.text, funds]);
  });

  it("gives the first answer again for a command that changed nothing", async () => {
    const player = await backend.player();
    await player.post(`${MACHINE}/coinsOut`);
    const retry = key();
    const first = await player.post(`${MACHINE}/coinsOut`, {}, retry);
    await player.post(`${MACHINE}/insertCoins`, { amount: 100 });
    expect(await player.post(`${MACHINE}/coinsOut`, "", retry)).toEqual(first);
    expect((await player.funds()).meter).toBe(100);
  });

  it("is refused for another body or path, is not used up by a refusal, and belongs to one wallet", async () => {
    const [player, other] = [await backend.player(), await backend.player()];
    const retry = key("shared");
    expect(verdict(await player.tryPost(`${MACHINE}/insertCoins`, { amount: 200_000 }, retry))).toBe(
      "422 insufficient-funds",
    );
    await player.post(`${MACHINE}/insertCoins`, { amount: 100 }, retry);
    expect(verdict(await player.tryPost(`${MACHINE}/insertCoins`, { amount: 101 }, retry))).toBe(
      "422 idempotency-key-reused",
    );
    expect(verdict(await player.tryPost(`${MACHINE}/coinsOut`, {}, retry))).toBe("422 idempotency-key-reused");
    expect((await other.post(`${MACHINE}/insertCoins`, { amount: 7 }, retry)).wallet.meter).toBe(7);

    const deposit = { amount: 5, reference: "r" };
    await backend.staff.post(`${player.walletPath}/deposit`, deposit, retry);
    expect(verdict(await backend.staff.tryPost(`${other.walletPath}/deposit`, deposit, retry))).toBe(
      "422 idempotency-key-reused",
    );
    expect(
      verdict(await backend.staffWith(["cashier"], "staff-2").tryPost(`${other.walletPath}/deposit`, deposit, retry)),
    ).toBe("200");
  });
});

describe.each([
  ["with one key", true],
  ["without a key", false],
])("50 simultaneous copies %s", (_, keyed) => {
  async function race(who, path, body, withoutKey) {
    const retry = keyed ? key() : {};
    const answers = await atOnce(50, () => who.tryPost(path, body, retry));
    expect(tally(answers)).toEqual(keyed ? { 200: 50 } : withoutKey);
    if (keyed) expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
    return answers.find(({ status }) => status === 200).body;
  }
  const ONE_WINS = { 200: 1, "409 wrong-phase": 49 };

  it("of an ante stake once", async () => {
    const player = await backend.player();
    await race(player, `${HEADS_UP}/placeAnte`, { ante: 1000 }, { 200: 50 });
    expect([await player.funds(), (await entries(player, "stake")).length]).toEqual([
      { balance: 99_000, meter: 0, inPlay: 1000 },
      1,
    ]);
  });

  it("of a flop bet stake once", async () => {
    const player = await backend.player();
    await race(player, `${atRound(await dealHoldem(player))}/bet`, { street: "flop" }, ONE_WINS);
    expect(await player.funds()).toEqual({ balance: 97_000, meter: 0, inPlay: 3000 });
  });

  it("of a draw pay once", async () => {
    const player = await backend.player();
    const { round } = await race(player, `${atRound(await dealDeucesWild(player))}/draw`, { positions: [0] }, ONE_WINS);
    expect([await player.funds(), (await entries(player, "collect")).length]).toEqual([
      { balance: 99_500, meter: round.paid, inPlay: 0 },
      1,
    ]);
  });

  it("of coins out move the meter once", async () => {
    const player = await backend.player();
    await player.post(`${MACHINE}/insertCoins`, { amount: 4000 });
    await race(player, `${MACHINE}/coinsOut`, {}, { 200: 50 });
    expect([(await player.funds()).balance, (await entries(player, "coins-out")).length]).toEqual([100_000, 1]);
  });

  it("of a withdrawal of everything pay out once", async () => {
    const player = await backend.player();
    await race(backend.staff, `${player.walletPath}/withdraw`, { amount: 100_000, reference: "out" }, { 200: 50 });
    expect([(await player.funds()).balance, (await entries(player, "withdrawal")).length]).toEqual([0, 1]);
  });
});

describe("racing withdrawals and stakes", () => {
  it("spend each cent once, and never overdraw", async () => {
    const player = await backend.player({ balance: 10_000 });
    const round = await dealHoldem(player, { ante: 500 });
    const answers = await atOnce(41, (index) => {
      if (index === 3) return player.tryPost(`${atRound(round)}/bet`, { street: "flop" });
      if (index % 2) return player.tryPost(`${MACHINE}/insertCoins`, { amount: 1000 });
      return backend.staff.tryPost(`${player.walletPath}/withdraw`, { amount: 1000, reference: `w${index}` });
    });
    expect(tally(answers)).toEqual({ 200: 9, "422 insufficient-funds": 32 });
    const { balance, meter, inPlay } = await player.funds();
    const withdrawn = 1000 * (await entries(player, "withdrawal")).length;
    expect([balance, meter + inPlay + withdrawn]).toEqual([500, 9500]);
  });
});
