import fc from "fast-check";
import { expect, it } from "vitest";
import { account, walletOf } from "../../domain/account/account.ts";
import { decideAccount } from "../../domain/account/decide.ts";
import { MAX_AMOUNT } from "../../domain/money.ts";
import { isRefusal } from "../../domain/refusal.ts";
import { fold } from "../../domain/stream.ts";
import { holds } from "./seeded.ts";

const DAY_MS = 86_400_000;
const TYPES = "deposit deposit deposit withdraw adjust coinsIn coinsOut closeSessions setLimit exclude";
const IN_ROUNDS = "open open open open raise refund settle settle void void";

const move = fc.record({
  type: fc.constantFrom(...`${TYPES} ${IN_ROUNDS}`.split(" ")),
  currency: fc.constantFrom("EUR", "EUR", "EUR", "FUN"),
  amount: fc.oneof({ weight: 20, arbitrary: fc.integer({ min: 1, max: 5000 }) }, fc.constant(MAX_AMOUNT)),
  which: fc.nat(999),
  waitMs: fc.constantFrom(0, 1000, 1000, DAY_MS / 2, 9 * DAY_MS),
});
const stories = fc.array(move, { maxLength: 80, size: "max" });

/** Fills a move in as a game would: it names only rounds that the account holds, with what they really staked. */
function commandOf({ type, amount, which }, rounds, at) {
  const nth = (list) => list[which % list.length];
  const live = nth(rounds.filter(({ status }) => status === "live"));
  const reason = "Because";
  if (type === "adjust") return { type, amount: which % 2 ? amount : -amount, reference: "r", reason };
  if (type === "exclude") return which < 200 ? { type, days: 1, reason } : null;
  if (type === "setLimit") {
    const slot = { setBy: nth(["player", "operator"]), kind: nth(["deposit", "loss", "wager"]) };
    return {
      type,
      ...slot,
      period: nth(["day", "week", "month", "day", "day"]),
      amount: nth([null, ...Array(6).fill(4 * amount)]),
      reason,
    };
  }
  if (!IN_ROUNDS.includes(type)) return { type, amount, reference: "r" };
  if (type === "open") {
    const terms = nth([
      { game: "holdem-bonus", pocket: "balance" },
      { game: "deuces-wild", pocket: "meter" },
    ]);
    const round = (which % 3 === 0 && live) || { ...terms, roundId: `r${at}-${rounds.length}` };
    return { ...round, type, total: amount, cover: amount, most: 5 * amount, first: round !== live };
  }
  const round = type === "void" ? nth(rounds.filter(({ status }) => status !== "undone")) : live;
  if (!round) return null;
  if (type === "settle") return { ...round, type, paid: (which % 4) * round.staked, settledAt: at };
  return { paid: null, settledAt: null, ...round, type, amount: type === "refund" ? round.staked : amount };
}

/** What a command that was accepted adds to all that the player holds, and what it makes of its round. */
function effectOf(command) {
  const { type, amount, total, staked, paid } = command;
  if (type === "open") return { round: { status: "live", staked: total } };
  if (type === "raise") return { round: { staked: staked + amount } };
  if (type === "refund") return { round: { status: "undone" } };
  if (type === "settle")
    return { gain: paid - staked, round: { status: "settled", paid, settledAt: command.settledAt } };
  if (type === "void") return { gain: paid === null ? 0 : staked - paid, round: { status: "undone" } };
  return { gain: { deposit: amount, withdraw: -amount, adjust: amount }[type] };
}

function play(story, afterAccepted) {
  let [state, at] = [account.initialState, Date.parse("2027-03-27T12:00:00Z")];
  const models = { EUR: { held: 0, rounds: new Map() }, FUN: { held: 0, rounds: new Map() } };
  for (const each of story) {
    at += each.waitMs;
    const { currency } = each;
    const model = models[currency];
    const command = commandOf(each, [...model.rounds.values()], at);
    const context = { at, reportTimeZone: "Europe/Malta", minRoundSeconds: 1 };
    const events = command && decideAccount(state, currency, command, context);
    if (!events || isRefusal(events)) continue;
    const before = walletOf(state, currency);
    state = fold(account, state, events, { at, by: "player" });
    const { gain = 0, round } = effectOf(command);
    const { roundId, game, pocket } = command;
    model.held += gain;
    if (round) model.rounds.set(roundId, { roundId, game, pocket, ...model.rounds.get(roundId), ...round });
    afterAccepted({ command, events, state, models, before, after: walletOf(state, currency) });
  }
}

it("holds in each wallet exactly what the accepted commands add up to, with the live rounds' stakes in play", () => {
  const accepted = new Set();
  holds(150, stories, (story) =>
    play(story, ({ command, state, models }) => {
      accepted.add(command.type);
      for (const [currency, { held, rounds }] of Object.entries(models)) {
        const { balance, meter, inPlay, open } = walletOf(state, currency);
        const live = [...rounds.values()].filter(({ status }) => status === "live");
        expect([balance + meter + inPlay, inPlay, Object.keys(open).length]).toEqual([
          held,
          live.reduce((sum, { staked }) => sum + staked, 0),
          live.length,
        ]);
      }
    }),
  );
  expect(accepted).toEqual(new Set(`${TYPES} ${IN_ROUNDS}`.split(" ")));
});

it("is overdrawn by nothing but a void, and then starts no round and pays nothing out", () => {
  const overdrawnBy = new Set();
  holds(300, stories, (story) =>
    play(story, ({ command, before, after }) => {
      expect(Math.min(after.meter, after.inPlay)).toBeGreaterThanOrEqual(0);
      if (after.balance < Math.min(0, before.balance)) overdrawnBy.add(command.type);
      if (before.balance < 0) expect(["open", "withdraw", "coinsIn"]).not.toContain(command.type);
    }),
  );
  expect([...overdrawnBy]).toEqual(["void"]);
});

it("writes events and a state that survive JSON, with the pockets stated on each entry", () => {
  holds(100, stories, (story) =>
    play(story, ({ events, state, after }) => {
      expect(JSON.parse(JSON.stringify(events)).map((event) => account.event.parse(event))).toEqual(events);
      expect(JSON.parse(JSON.stringify(state))).toEqual(state);
      const entry = events.findLast(({ type }) => type === "booked");
      if (entry) expect(entry.after).toEqual([after.balance, after.meter, after.inPlay]);
    }),
  );
});
