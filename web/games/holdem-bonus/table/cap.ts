// A casino's `maxRoundStake` is its own player's, so a table, which may seat other casinos' too, knows nothing of it.
import { type Limits, STREET_ANTES } from "../../../../domain/games/holdem-bonus/rules.ts";

/** What a limit counts for a round: the ante and every street's bet. */
export const MOST_ANTES = 1 + STREET_ANTES.flop + STREET_ANTES.turn + STREET_ANTES.river;

/** A table's limits for a player whose round may stake `cap`, and who has `placed` bets. */
export function limitsWithin(limits: Limits, cap: number | null, placed = { ante: limits.minAnte, bonus: 0 }): Limits {
  if (cap === null) return limits;
  const within = (least: number, most: number, room: number): number => Math.max(least, Math.min(most, room));
  return {
    ...limits,
    maxAnte: within(limits.minAnte, limits.maxAnte, Math.floor((cap - placed.bonus) / MOST_ANTES)),
    maxBonus: within(limits.minBonus, limits.maxBonus, cap - MOST_ANTES * placed.ante),
  };
}
