import type { Refusal } from "../../refusal.ts";
import { checkVoidable, noCommandFor } from "../../round.ts";
import type { Stamp } from "../../stream.ts";
import { seedSentFor } from "./client-seeds.ts";
import type { Dealing } from "./dealer.ts";
import {
  awaitSeat,
  decideRound,
  excuse,
  placeBet,
  returnBet,
  type SeatCommand,
  seatToSpare,
  spare,
  timeOut,
} from "./decide-round.ts";
import { payDue } from "./money.ts";
import { type HoldemRound, seatAt, takesBets } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import { holdemRules } from "./rules.ts";

function commandBehind(event: RoundEvent): SeatCommand | null {
  // Where the deal does not wait for the seat again, taking a bet back does the same as leaving.
  if (event.type === "bet-removed") return { type: event.awaited ? "removeBet" : "leave" };
  if (event.type === "seat-left" || event.type === "seeds-withheld") return { type: "leave" };
  if (event.type === "bet-locked") return { type: "deal", ...seedSentFor(event) };
  if (event.type === "seed-revealed") return { type: "reveal", clientSeed: event.clientSeed };
  if (event.type === "advice-given") return { type: "advise" };
  if (event.type !== "acted") return null;
  return event.action === "fold" ? { type: "fold" } : { type: event.action, street: event.street };
}

function redoClock(round: HoldemRound, event: RoundEvent, dealing: Dealing): RoundEvent[] {
  const hasty = event.type === "bet-removed" && takesBets(round) && seatAt(round, event.seat);
  if (hasty) return returnBet(round, hasty.seat, dealing).events;
  const spared = event.type === "ante-returned" && seatToSpare(round);
  return (spared ? spare(round, spared, dealing) : timeOut(round, dealing)).events;
}

export function redo(
  round: HoldemRound | null,
  event: RoundEvent,
  stamp: Stamp,
  serverSeed: string,
): RoundEvent[] | Refusal {
  const impossible = noCommandFor(event, stamp);
  if (!round) {
    if (event.type !== "round-opened" || stamp.by !== "player") return impossible;
    const shared = holdemRules(event.rulesVersion).ruleSet === "multiplayer";
    return shared === "actionSeconds" in event.clocks ? [event] : impossible;
  }
  if (event.type === "seat-paid" || event.type === "seat-repaid") return payDue(round, event.seat).slice(0, 1);
  if (stamp.by === "staff") return checkVoidable(round) ?? [{ type: "round-voided", serverSeed }];
  const dealing = { ...stamp, serverSeed: (): string => serverSeed };
  if (stamp.by === "system")
    return round.deadline === null || stamp.at < round.deadline ? impossible : redoClock(round, event, dealing);
  if (event.type === "bet-placed") {
    const { seat, ante, bonus } = event;
    return placeBet(round, { seat, ante, bonus, ...seedSentFor(event), playerId: event.private?.playerId ?? null });
  }
  if (event.type === "seat-awaited") return awaitSeat(round, event.seat);
  if (event.type === "seat-excused") return excuse(round, event.seat, dealing).events;
  const command = commandBehind(event);
  const seat = event.type === "seeds-withheld" ? event.seats[0] : "seat" in event ? event.seat : undefined;
  const moves = command && seat ? decideRound(round, seatAt(round, seat), command, dealing) : impossible;
  return "events" in moves ? moves.events : moves;
}
