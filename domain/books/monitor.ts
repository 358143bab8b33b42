/*
 * Compares real play with the theoretical return.
 *
 *   talliesOf(round, game.outcome(round))   when a round settles
 *   mergeTallies(tallies)                   to store them by day, currency or shard
 *   rtpReport(tallies)                      for any period in one currency; alarm on each line with `breach`
 *
 * Count each settled round once, and keep it if it is voided later: voids chosen by outcome would bias the sample.
 */

import * as z from "zod";
import type { Games } from "../games/games.ts";
import { gameId } from "../games/schemas.ts";
import { exactSum, mergeTallies, type Tally } from "./tally.ts";

/** At most the chance that an honest game crosses one limit of one line in one report. */
const FALSE_ALARM_CHANCE = 1e-5;

/** A sample is too small until it would show a return that is this much too high. */
const USEFUL_TOLERANCE = 0.1;

/** What face-up cards at a shared table are allowed to be worth, in antes. It is a margin, not an exact figure. */
const OPEN_CARDS_ALLOWANCE = 0.03;

/** Returns are one plus the players' net result per unit, so where bets follow an ante they are of the ante. */
export const rtpLineView = z.object({
  game: gameId,
  bet: z.enum(["main", "bonus"]),
  shared: z.boolean(),
  rounds: z.int(),
  staked: z.int(),
  paid: z.int(),
  units: z.int(),
  actual: z.number(),
  /** Under best play, for the versions, coins and stakes really played. */
  theoretical: z.number(),
  /** How far above `theoretical` an honest game may be. */
  tolerance: z.number(),
  /** The range of an honest game under best play. It is lopsided, as the prizes are. */
  lowest: z.number(),
  highest: z.number(),
  status: z.enum(["ok", "too-few-rounds", "below-best-play", "overpaying", "underpaying"]),
  /** True for `overpaying` and `underpaying`. */
  breach: z.boolean(),
  /** The status in a sentence. */
  detail: z.string(),
});
export type RtpLine = z.infer<typeof rtpLineView>;

/**
 * The distance from its mean that a sum of independent rounds passes with at most `FALSE_ALARM_CHANCE`, by Bennett's
 * inequality, given its variance and the largest `step` that one round can take that way. A normal curve would call
 * one early royal flush a fault. This bound holds for any number of rounds, and nears that curve as they grow.
 */
export function reach(variance: number, step: number): number {
  const goal = (-Math.log(FALSE_ALARM_CHANCE) * step * step) / variance;
  // Newton's method on a convex function, from Bernstein's looser bound, can only come down toward the root.
  let u = goal / 3 + Math.sqrt((goal * goal) / 9 + 2 * goal);
  for (let pass = 0; pass < 20; pass++) u -= ((1 + u) * Math.log1p(u) - u - goal) / Math.log1p(u);
  return (u * variance) / step;
}

const percent = (fraction: number): string => `${(100 * fraction).toFixed(2)}%`;

function judge(line: Omit<RtpLine, "status" | "breach" | "detail">): [RtpLine["status"], string] {
  const { actual, lowest, highest, tolerance, rounds } = line;
  const seen = `The return is ${percent(actual)}`;
  if (actual > highest) return ["overpaying", `${seen}, over the ${percent(highest)} that luck could explain.`];
  if (actual < lowest && line.bet === "bonus") {
    return ["underpaying", `${seen}, under the ${percent(lowest)} that luck could explain.`];
  }
  if (tolerance > USEFUL_TOLERANCE) {
    const sample = rounds === 1 ? "1 round is" : `${rounds} rounds are`;
    return ["too-few-rounds", `${sample} too few to judge: luck alone could lift the return to ${percent(highest)}.`];
  }
  if (actual < lowest) return ["below-best-play", `${seen}, short of best play, as it is when players choose badly.`];
  return ["ok", `${seen}, within ${percent(lowest)} to ${percent(highest)}.`];
}

function lineOf(games: Games, tallies: readonly [Tally, ...Tally[]]): RtpLine {
  const [{ game, bet, shared }] = tallies;
  const total = (field: "rounds" | "staked" | "paid" | "units"): number => exactSum(tallies.map((each) => each[field]));
  const [rounds, staked, paid, units] = [total("rounds"), total("staked"), total("paid"), total("units")];

  let [expected, variance, rise, fall] = [0, 0, 0, 0];
  for (const tally of tallies) {
    const theory = games.byId(game).theory(tally);
    expected += theory.return * tally.units;
    // Squaring a whole round's units assumes that its seats win and lose together, which is the worst case.
    variance += theory.variance * Number(tally.unitsSquared);
    rise = Math.max(rise, (theory.most - theory.return) * tally.mostUnits);
    fall = Math.max(fall, (theory.return - theory.least) * tally.mostUnits);
  }

  const theoretical = expected / units;
  const luck = reach(variance, rise) / units;
  const tolerance = luck + (shared && bet === "main" ? OPEN_CARDS_ALLOWANCE : 0);
  const figures = {
    game: games.byId(game).id,
    bet,
    shared,
    rounds,
    staked,
    paid,
    units,
    actual: 1 + (paid - staked) / units,
    theoretical,
    tolerance,
    lowest: Math.max(theoretical - reach(variance, fall) / units, 1 - staked / units),
    highest: theoretical + tolerance,
  };
  const [status, detail] = judge(figures);
  return { ...figures, status, breach: status === "overpaying" || status === "underpaying", detail };
}

/** A line for each game and type of bet that was played, with shared tables apart. The tallies need not be merged. */
export function rtpReport(games: Games, tallies: Iterable<Tally>): RtpLine[] {
  const groups = new Map<string, [Tally, ...Tally[]]>();
  for (const tally of mergeTallies(tallies)) {
    const name = [tally.game, tally.shared, tally.bet === "bonus"].join();
    groups.set(name, [tally, ...(groups.get(name) ?? [])]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => lineOf(games, group));
}
