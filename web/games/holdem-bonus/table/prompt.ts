import type { Advice, HoldemRound, SeatView, Table, TableScene } from "../../../../client/index.ts";
import { STREET_ANTES } from "../../../../domain/games/holdem-bonus/rules.ts";
import { agreesWith, fixedFor } from "../../../play/fixed.ts";
import type { Phrase } from "../../../words/catalogue.ts";
import type { I18n } from "../../../words/i18n.ts";

export const ownSeat = (round: HoldemRound | null): SeatView | null => round?.seats.find(({ you }) => you) ?? null;
export const isSeated = (table: Table): boolean => table.seats.some(({ you }) => you);
export const isSittingOut = (table: Table): boolean => table.seats.some(({ you, sittingOut }) => you && sittingOut);
export const isFull = (table: Table): boolean => table.seats.every(({ taken }) => taken);

/** Whether the table takes no bets now. */
export const isUnderWay = (round: HoldemRound | null): boolean =>
  round !== null && (round.status === "playing" || round.bettingClosed);

/** When the time runs out that the player, or whoever is to act, can count on. Null if there is no such time. */
export const clockOf = ({ table, round }: TableScene): { deadline: string; seconds: number } | null => {
  const [deadline, seconds] =
    round?.status === "playing" ? [round.deadline, table.actionSeconds] : [round?.betBy, table.bettingSeconds];
  return deadline && seconds ? { deadline, seconds } : null;
};

function cancellation({ say }: I18n, round: HoldemRound): string {
  const own = ownSeat(round);
  if (!own || !round.withheld.includes(own.seat))
    return say("holdem.prompt.withheld", { seat: round.withheld.join(", ") });
  // The browser keeps what was fixed just before it sends the seed.
  const wasSent = fixedFor(round) && round.fairness.clientSeeds[round.seats.indexOf(own)] === "";
  return say(wasSent ? "holdem.prompt.ignored" : "holdem.prompt.youWithheld");
}

function outcome({ say, net }: I18n, round: HoldemRound, seat: SeatView): string {
  if (!seat.result || round.status === "voided") return say("shell.voided");
  const category = seat.result === "lose" ? round.dealer.category : seat.category;
  return [
    say(`holdem.outcome.${seat.result}`, { hand: category ? say(`hand.${category}`) : "" }),
    say("holdem.prompt.net", { amount: net((seat.paid ?? 0) - seat.staked) }),
  ].join(" ");
}

function inHand({ say, money }: I18n, round: HoldemRound, seat: SeatView): string {
  const task =
    round.street && round.toAct === seat.seat
      ? say(`holdem.prompt.${round.street}`, { amount: money(seat.bets.ante * STREET_ANTES[round.street]) })
      : say("holdem.prompt.otherSeat", { seat: round.toAct ?? "" });
  return seat.bonusWin ? `${task} ${say("holdem.prompt.bonusWin", { amount: money(seat.bonusWin) })}` : task;
}

/** What the dealer would say about the round in view. */
export function promptFor(i18n: I18n, table: Table, round: HoldemRound | null): string {
  const { say } = i18n;
  const seat = ownSeat(round);
  if (round?.withheld.length) return cancellation(i18n, round);
  if (!round || !seat) {
    if (!isSeated(table) || table.closed) return say("holdem.prompt.watching");
    if (isSittingOut(table)) return say("holdem.prompt.sittingOut");
    return say(isUnderWay(round) && !round?.endedAt ? "holdem.prompt.nextRound" : "holdem.prompt.placeAnte");
  }
  if (round.status === "betting") {
    if (round.bettingClosed) return say("holdem.prompt.closed");
    return say(
      seat.locked ? "holdem.prompt.locked" : seat.bets.bonus > 0 ? "holdem.prompt.ready" : "holdem.prompt.deal",
    );
  }
  const text = round.status === "playing" ? inHand(i18n, round, seat) : outcome(i18n, round, seat);
  if (seat.anteReturned) return `${say("holdem.prompt.anteReturned")} ${text}`;
  const byClock = round.decisions.findLast((each) => each.seat === seat.seat)?.by === "system";
  return byClock && !seat.left ? `${say("shell.byClock")} ${text}` : text;
}

/** What is about to happen at a shared table. */
export function newsOf({ table, round }: TableScene, shown: HoldemRound | null): Phrase | null {
  const fixed = shown && fixedFor(shown);
  if (shown && fixed && !agreesWith(fixed, shown)) return "fairness.changed";
  if (table.closed) return "refusal.table-closed";
  if (table.rules !== "multiplayer") return null;
  if (!isSeated(table)) return isFull(table) ? "refusal.table-full" : null;
  if (isUnderWay(round)) return null;
  const seat = ownSeat(round);
  if (seat) return seat.locked && round?.awaited.length ? "holdem.note.awaited" : null;
  if (round) return "holdem.note.bettingOpen";
  return ownSeat(shown) ? "holdem.note.nextRound" : null;
}

export function hintFor({ say, net }: I18n, choices: Advice["choices"], ante: number): string {
  const name = (action = "bet"): string =>
    say(action === "fold" || action === "check" ? `holdem.${action}` : "holdem.bet");
  const values = choices.map(({ action, value }) => `${name(action)} ${net(Math.round(value * ante))}`);
  return say("holdem.hint", { action: name(choices[0]?.action), values: values.join(", ") });
}
