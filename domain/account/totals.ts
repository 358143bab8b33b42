import { CASHIER_FIGURES, type Figure, type Term } from "./terms.ts";

type CashierTotals = [deposits: number, withdrawals: number, adjustments: number];
type GameTotals = [rounds: number, staked: number, paid: number, voids: number, voidStakes: number, voidPays: number];

/**
 * A wallet's sums since it was opened, so that those of any period are the difference of two states. They are tuples
 * because every commit of the account carries them.
 */
export type Totals = {
  cashier?: CashierTotals;
  platform?: [platformIn: number, platformOut: number];
  freePaid?: [number];
} & Partial<Record<string, number[]>>;

export const NO_CASH: CashierTotals = [0, 0, 0];
export const NO_PLAY: GameTotals = [0, 0, 0, 0, 0, 0];

export function plus<Sums extends number[]>(sums: Sums, more: readonly number[] = [], sign: 1 | -1 = 1): Sums {
  return sums.map((sum, index) => sum + sign * (more[index] ?? 0)) as Sums;
}

export const gamesPlayed = ({ cashier: _cashier, platform: _platform, freePaid: _free, ...games }: Totals): string[] =>
  Object.keys(games);

/** The sums of all games together. */
export const playOf = ({ cashier: _cashier, platform: _platform, freePaid: _free, ...games }: Totals): GameTotals =>
  Object.values(games).reduce<GameTotals>((all, sums) => plus(all, sums), NO_PLAY);

export function totalsAfter(totals: Totals, term: Term | null, game: string | undefined): Totals {
  if (!term) return totals;
  const of = (figure: Figure): number => (term.figure === figure ? term.amount : 0);
  if (term.figure === "freePaid") return { ...totals, freePaid: plus<[number]>([term.amount], totals.freePaid) };
  const viaPlatform: [number, number] = [of("platformIn"), of("platformOut")];
  if (viaPlatform.some(Boolean)) return { ...totals, platform: plus(viaPlatform, totals.platform) };
  if (!game) return { ...totals, cashier: plus(totals.cashier ?? NO_CASH, CASHIER_FIGURES.map(of)) };
  const [staked, voided] = [of("staked"), of("voidedStakes")];
  const more = [Math.sign(staked), staked, of("paid"), Math.sign(voided), voided, of("voidedPayouts")];
  return { ...totals, [game]: plus(more, totals[game]) };
}
