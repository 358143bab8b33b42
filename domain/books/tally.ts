import type { Outcome, Theory } from "../games/game.ts";

/** Bets that have one theoretical return. */
export interface TallyKey {
  game: string;
  bet: "main" | "bonus";
  rulesVersion: string;
  /** Played at a table where several players share the cards. */
  shared: boolean;
  /** Coins per hand, where the return depends on them. */
  coins: number | null;
  /** What the rounds record, in a package's game. It is the same for all of a version. */
  theory?: Theory;
}

/**
 * What the monitor needs to know of any number of settled rounds, as plain JSON. A round's units are the stake that
 * the theoretical return refers to (the ante, the bonus, or the cost of a hand), summed over its seats.
 */
export interface Tally extends TallyKey {
  rounds: number;
  staked: number;
  paid: number;
  units: number;
  /** The sum of each round's units squared, in decimal: a day's play can outgrow a safe integer. */
  unitsSquared: string;
  /** The most units in one round. */
  mostUnits: number;
}

/** Equal for tallies that may be merged, and fit for a storage key. */
const tallyId = ({ game, bet, rulesVersion, shared, coins }: TallyKey): string =>
  [game, bet, rulesVersion, shared ? "shared" : "private", coins ?? 0].join("/");

/** Adds whole amounts, and throws rather than round. */
export function exactSum(amounts: readonly number[]): number {
  const sum = amounts.reduce((total, amount) => total + amount, 0);
  if (!Number.isSafeInteger(sum)) throw new RangeError(`${sum} cannot be tallied exactly. Choose a shorter period`);
  return sum;
}

/** One tally for each type of bet that a settled round had. All its seats count as one, since they share its luck. */
export function talliesOf(round: { game: string; rulesVersion: string }, outcome: Outcome): Tally[] {
  const settled = outcome.seats.flatMap((seat) => seat.bets).filter(({ unit, paid }) => unit > 0 && paid !== null);
  return (["main", "bonus"] as const).flatMap((bet) => {
    const bets = settled.filter(({ type }) => type === bet);
    if (bets.length === 0) return [];
    const units = exactSum(bets.map(({ unit }) => unit));
    return {
      game: round.game,
      bet,
      rulesVersion: round.rulesVersion,
      shared: outcome.shared,
      coins: outcome.coins ?? null,
      ...(outcome.theory && { theory: outcome.theory }),
      rounds: 1,
      staked: exactSum(bets.map(({ staked }) => staked)),
      paid: exactSum(bets.map(({ paid }) => paid ?? 0)),
      units,
      unitsSquared: String(BigInt(units) ** 2n),
      mostUnits: units,
    };
  });
}

const merged = (a: Tally, b: Tally): Tally => ({
  ...a,
  rounds: a.rounds + b.rounds,
  staked: exactSum([a.staked, b.staked]),
  paid: exactSum([a.paid, b.paid]),
  units: exactSum([a.units, b.units]),
  unitsSquared: String(BigInt(a.unitsSquared) + BigInt(b.unitsSquared)),
  mostUnits: Math.max(a.mostUnits, b.mostUnits),
});

/** One tally for each `tallyId`, in its order. Any order and grouping of the input gives the same result. */
export function mergeTallies(tallies: Iterable<Tally>): Tally[] {
  const byId = new Map<string, Tally>();
  for (const tally of tallies) {
    const id = tallyId(tally);
    const earlier = byId.get(id);
    byId.set(id, earlier ? merged(earlier, tally) : tally);
  }
  return [...byId].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tally]) => tally);
}
