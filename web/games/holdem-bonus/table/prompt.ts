import type { Advice, HoldemRound, SeatView, Table, TableScene } from "../../../../client/index.ts";
import { STREET_ANTES } from "../../../../domain/games/holdem-bonus/rules.ts";
import { HAND_NAMES } from "../../../words/cards.ts";
import { REFUSALS } from "../../../words/refusals.ts";
import { SHELL } from "../../../words/shell.ts";
import type { I18n, Phrase } from "../../../words/speech.ts";
import { HOLDEM, NOTES, OUTCOMES, PROMPTS } from "../words/table.ts";

export const ownSeat = (round: HoldemRound | null): SeatView | null => round?.seats.find(({ you }) => you) ?? null;
export const isSeated = (table: Table): boolean => table.seats.some(({ you }) => you);

function outcome({ say, net }: I18n, round: HoldemRound, seat: SeatView): string {
  if (!seat.result || round.status === "voided") return say(SHELL.voided);
  const category = seat.result === "lose" ? round.dealer.category : seat.category;
  return [
    say(OUTCOMES[seat.result], { hand: category ? say(HAND_NAMES[category]) : "" }),
    say(PROMPTS.net, { amount: net((seat.paid ?? 0) - seat.staked) }),
  ].join(" ");
}

function inHand({ say, money }: I18n, round: HoldemRound, seat: SeatView): string {
  const task =
    round.street && round.toAct === seat.seat
      ? say(PROMPTS[round.street], { amount: money(seat.bets.ante * STREET_ANTES[round.street]) })
      : say(PROMPTS.otherSeat, { seat: round.toAct ?? "" });
  return seat.bonusWin ? `${task} ${say(PROMPTS.bonusWin, { amount: money(seat.bonusWin) })}` : task;
}

/** What the dealer would say about the round in view. */
export function promptFor(speech: I18n, table: Table, round: HoldemRound | null): string {
  const { say } = speech;
  const seat = ownSeat(round);
  if (!round || !seat) {
    if (!isSeated(table)) return say(PROMPTS.watching);
    return say(round?.status === "playing" ? PROMPTS.nextRound : PROMPTS.placeAnte);
  }
  if (round.status === "betting") {
    return say(seat.locked ? PROMPTS.locked : seat.bets.bonus > 0 ? PROMPTS.ready : PROMPTS.deal);
  }
  const text = round.status === "playing" ? inHand(speech, round, seat) : outcome(speech, round, seat);
  const byClock = round.decisions.findLast((each) => each.seat === seat.seat)?.by === "system";
  return byClock && !seat.left ? `${say(SHELL.byClock)} ${text}` : text;
}

/** What is about to happen at a shared table. */
export function newsOf({ table, round }: TableScene, shown: HoldemRound | null): Phrase | null {
  if (table.closed) return REFUSALS["table-closed"];
  if (table.rules !== "multiplayer" || !isSeated(table) || round?.status === "playing") return null;
  const seat = ownSeat(round);
  if (seat) return seat.locked && round?.awaited.length ? NOTES.awaited : null;
  if (round) return NOTES.bettingOpen;
  return ownSeat(shown) ? NOTES.nextRound : null;
}

export function hintFor({ say, net }: I18n, choices: Advice["choices"], ante: number): string {
  const name = (action = "bet"): string => say(action === "fold" || action === "check" ? HOLDEM[action] : HOLDEM.bet);
  const values = choices.map(({ action, value }) => `${name(action)} ${net(Math.round(value * ante))}`);
  return say(HOLDEM.hint, { action: name(choices[0]?.action), values: values.join(", ") });
}
