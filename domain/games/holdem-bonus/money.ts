import type { MoneyCommand } from "../../account/commands.ts";
import { present } from "../../invariant.ts";
import type { Due, Outcome, SeatMoney } from "../game.ts";
import { total } from "./payouts.ts";
import { type HoldemRound, isShared, type Seat, seatAt } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import { STREET_ANTES } from "./rules.ts";

export const paidTo = ({ settlement }: Seat): number | null => (settlement ? total(settlement.payouts) : null);

export function transfers(before: HoldemRound | null, event: RoundEvent): SeatMoney[] {
  if (!before || !("seat" in event) || event.type === "seat-awaited" || event.type === "seat-excused") return [];
  const terms = { roundId: before.id, game: "holdem-bonus", pocket: "balance" } as const;
  if (event.type === "bet-placed") {
    const playerId = event.private?.playerId ?? null;
    const opening = event.ante + event.bonus;
    const cover = opening + STREET_ANTES.flop * event.ante;
    const most = cover + (STREET_ANTES.turn + STREET_ANTES.river) * event.ante;
    const first = playerId === null || !before.bettors.includes(playerId);
    return [{ seat: event.seat, playerId, command: { ...terms, type: "open", total: opening, cover, most, first } }];
  }
  const seat = present(seatAt(before, event.seat), `seat ${event.seat}`);
  const staked = total(seat.bets);
  const ending = { ...terms, staked, settledAt: before.endedAt };
  const transfer = (command: MoneyCommand): SeatMoney[] => [{ seat: seat.seat, playerId: seat.playerId, command }];
  switch (event.type) {
    case "bet-removed":
      return transfer({ ...terms, type: "refund", amount: staked });
    case "acted":
      return event.amount > 0 ? transfer({ ...terms, type: "raise", amount: event.amount }) : [];
    case "seat-paid":
      return transfer({ ...ending, type: "settle", paid: present(paidTo(seat), "the settlement") });
    case "seat-repaid":
      return before.status === "cancelled"
        ? transfer({ ...terms, type: "refund", amount: staked })
        : transfer({ ...ending, type: "void", paid: paidTo(seat) });
    case "bet-locked":
    case "seed-revealed":
    case "ante-returned":
    case "seat-left":
    case "advice-given":
      return [];
  }
}

/** A void that overtakes a payment lets it happen first, so that the books show both the win and its reversal. */
export function payDue(round: HoldemRound, number: number): RoundEvent[] {
  const seat = seatAt(round, number);
  const events: RoundEvent[] = [];
  if (seat?.settlement && !seat.paid) events.push({ type: "seat-paid", seat: number });
  const calledOff = round.status === "voided" || round.status === "cancelled";
  if (seat && calledOff && !seat.repaid) events.push({ type: "seat-repaid", seat: number });
  return events;
}

export function dues(round: HoldemRound): Due[] {
  return round.seats
    .filter(({ seat }) => payDue(round, seat).length > 0)
    .map(({ seat, playerId }) => ({ seat, playerId }));
}

export function outcome(round: HoldemRound): Outcome {
  const seats = round.seats.map((seat) => {
    const { bets, settlement } = seat;
    const [staked, paid] = [total(bets), paidTo(seat)];
    const bonusPaid = settlement?.payouts.bonus ?? null;
    const mainPaid = paid === null ? null : paid - (bonusPaid ?? 0);
    const main = { type: "main", unit: bets.ante, staked: staked - bets.bonus, paid: mainPaid } as const;
    const bonus = { type: "bonus", unit: bets.bonus, staked: bets.bonus, paid: bonusPaid } as const;
    return {
      seat: seat.seat,
      playerId: seat.playerId,
      staked,
      paid,
      result: settlement?.result ?? null,
      category: settlement?.category ?? null,
      bets: bets.bonus > 0 ? [main, bonus] : [main],
    };
  });
  return { shared: isShared(round), seats };
}
