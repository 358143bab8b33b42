import { type Refusal, refuse } from "../../refusal.ts";
import { checkVoidable } from "../../round.ts";
import type { Stamp } from "../../stream.ts";
import { decideRound, excuse, placeBet, type SeatCommand, sitOut, timeOut } from "./decide-round.ts";
import { payDue } from "./money.ts";
import { type HoldemRound, seatAt } from "./round.ts";
import type { RoundEvent } from "./round-events.ts";
import { holdemRules } from "./rules.ts";

function commandBehind(event: RoundEvent): SeatCommand | null {
  // Leaving takes back even a locked bet, and otherwise does what removeBet does.
  if (event.type === "bet-removed" || event.type === "seat-left") return { type: "leave" };
  if (event.type === "bet-locked") return { type: "deal", clientSeed: event.clientSeed };
  if (event.type === "advice-given") return { type: "advise" };
  if (event.type !== "acted") return null;
  return event.action === "fold" ? { type: "fold" } : { type: event.action, street: event.street };
}

export function redo(
  round: HoldemRound | null,
  event: RoundEvent,
  stamp: Stamp,
  serverSeed: string,
): RoundEvent[] | Refusal {
  const impossible = refuse("wrong-phase", `No command by the ${stamp.by} leads to "${event.type}" here.`);
  if (!round) {
    if (event.type !== "round-opened" || stamp.by !== "player") return impossible;
    const shared = holdemRules(event.rulesVersion).ruleSet === "multiplayer";
    return shared === "actionSeconds" in event.clocks ? [event] : impossible;
  }
  if (event.type === "seat-paid" || event.type === "seat-repaid") return payDue(round, event.seat).slice(0, 1);
  if (stamp.by === "staff") return checkVoidable(round) ?? [{ type: "round-voided", serverSeed }];
  const dealing = { ...stamp, serverSeed: (): string => serverSeed };
  if (stamp.by === "system") {
    if (round.deadline === null || stamp.at < round.deadline) return impossible;
    const satOut = event.type === "bet-removed" && round.status === "betting" && seatAt(round, event.seat);
    return (satOut ? sitOut(round, satOut.seat, dealing) : timeOut(round, dealing)).events;
  }
  if (event.type === "bet-placed") return placeBet(round, { ...event, playerId: event.private?.playerId ?? null });
  if (event.type === "seat-excused") return excuse(round, event.seat, dealing).events;
  const command = commandBehind(event);
  const moves =
    command && "seat" in event ? decideRound(round, seatAt(round, event.seat), command, dealing) : impossible;
  return "events" in moves ? moves.events : moves;
}
