import type { HoldemRound } from "../../../client/index.ts";
import type { Card } from "../../../domain/cards/card.ts";
import { layOut } from "../../../domain/games/holdem-bonus/layout.ts";
import { payouts, showdown, total } from "../../../domain/games/holdem-bonus/payouts.ts";
import { holdemRules } from "../../../domain/games/holdem-bonus/rules.ts";
import type { WebGame } from "../../play/game.ts";

/** A hidden hand cannot be wrong. */
const matches = (shown: readonly Card[] | null, due: readonly Card[] = []): boolean =>
  !shown || shown.join() === due.join();

export function check(round: HoldemRound, deck: readonly Card[]): ReturnType<NonNullable<WebGame["check"]>> {
  if (round.seats.every(({ cards }) => !cards)) return {};
  const { hands, dealer, board } = layOut(deck, round.seats.length);
  const cards =
    round.seats.every((seat, place) => matches(seat.cards, hands[place])) &&
    matches(round.dealer.cards, dealer) &&
    matches(round.board, board.slice(0, round.board.length));
  const place = round.seats.findIndex(({ you }) => you);
  const [seat, hole] = [round.seats[place], hands[place]];
  if (!seat || !hole || seat.paid === null) return { cards };
  const finish = { ...showdown(hole, dealer, board, seat.folded), anteReturned: seat.anteReturned };
  const owed = payouts(holdemRules(round.rulesVersion), seat.bets, finish);
  return { cards, payout: seat.paid === total(owed) };
}
