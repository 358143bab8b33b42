import { afterMove } from "../account/account.ts";
import { isFree, type MoneyCommand } from "../account/commands.ts";
import type { AccountEvent, Booked } from "../account/events.ts";
import { endsFreeRound, wonBy } from "../account/free-rounds/grant.ts";
import { type Figure, termOf } from "../account/terms.ts";
import type { Trace } from "./trace.ts";

/** Where one player's money in one round has got to, after any void. */
export interface Position {
  inPlay: number;
  /** What the house has collected. */
  staked: number;
  paid: number;
}

export const NO_POSITION: Position = { inPlay: 0, staked: 0, paid: 0 };

/** An adjustment may name a round, but it is not that round's doing. */
export const isOfRound = (entry: Booked, roundId: string): boolean =>
  entry.roundId === roundId && entry.entry !== "adjustment";

/** By the account's entries for that round. */
export function bookedPosition(entries: readonly Booked[]): Position {
  const terms = entries.flatMap((entry) => termOf(entry) ?? []);
  const sum = (wanted: Figure): number =>
    terms.reduce((total, { figure, amount }) => (figure === wanted ? total + amount : total), 0);
  return {
    inPlay: entries.reduce(afterMove, { balance: 0, meter: 0, inPlay: 0 }).inPlay,
    staked: sum("staked") - sum("voidedStakes"),
    paid: sum("paid") - sum("voidedPayouts") + sum("freePaid"),
  };
}

/** What a free round has won that its grant holds, and that is therefore in none of its entries. */
export const heldFor = (events: readonly AccountEvent[], roundId: string): number =>
  events.filter(endsFreeRound).reduce((sum, end) => (end.held && end.roundId === roundId ? sum + wonBy(end) : sum), 0);

function after(position: Position, command: MoneyCommand): Position {
  if (isFree(command)) return { ...NO_POSITION, paid: command.type === "settle" ? command.paid : 0 };
  if (command.type === "open") return { ...position, inPlay: command.total };
  if (command.type === "raise") return { ...position, inPlay: position.inPlay + command.amount };
  return command.type === "settle" ? { inPlay: 0, staked: command.staked, paid: command.paid } : NO_POSITION;
}

/** By the round's own events. */
export function recordedPosition({ turns }: Trace, playerId: string): Position {
  const own = turns.flatMap(({ transfers }) => transfers).filter((transfer) => transfer.playerId === playerId);
  return own.reduce((position, { command }) => after(position, command), NO_POSITION);
}
