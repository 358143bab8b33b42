import { type Currency, PLAY_MONEY } from "../money.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { type Account, firstCurrency, type Wallet, walletOf } from "./account.ts";
import type { OpeningBet } from "./commands.ts";
import { checkNewBet } from "./pace.ts";
import { checkClosures } from "./protection/closures.ts";
import { checkExclusion } from "./protection/exclusion.ts";
import { checkDepositLimits, checkStakeLimits, type Moment } from "./protection/limits.ts";

/** The time, and the operator's settings that the account's rules depend on. */
export interface AccountContext extends Moment {
  minRoundSeconds: number;
  singleCurrency?: boolean;
  /** Those that are offered. Left out, any is. */
  currencies?: Record<Currency, { decimals: number; maxRoundStake?: number }>;
}

/** Whether new money may come into a wallet, or be bet from it. What is there can always be taken out. */
export function checkCurrency(state: Account, currency: Currency, context: AccountContext): Refusal | null {
  const offered = context.currencies?.[currency];
  if (context.currencies && !offered) {
    return refuse(
      "currency-mismatch",
      `${currency} is no longer offered. Open rounds can be finished, and money withdrawn.`,
    );
  }
  const only = context.singleCurrency && currency !== PLAY_MONEY ? (firstCurrency(state) ?? currency) : currency;
  return only === currency
    ? null
    : refuse("currency-mismatch", `This player plays in ${only} only, and not in ${currency}.`, { currency: only });
}

/** Whether a bet is new, or more than the one it replaces. Nothing stops a player from lowering a bet. */
export function risksMore(wallet: Wallet, { roundId, total, most }: OpeningBet): boolean {
  const placed = wallet.open[roundId];
  return !placed || total > placed.staked || most > placed.most;
}

export function checkRoundStake(amount: number, maximum = Infinity): Refusal | null {
  if (amount <= maximum) return null;
  const detail = `A round can stake at most ${maximum} here, and with every bet to come this one could stake ${amount}.`;
  return refuse("above-maximum", detail, { bet: "round", amount, maximum });
}

export function checkBet(state: Account, currency: Currency, bet: OpeningBet, context: AccountContext): Refusal | null {
  const wallet = walletOf(state, currency);
  if (!risksMore(wallet, bet)) return null;
  // A bet that was taken back may be put down again at once, but not beside one in another round.
  const isNew = bet.first || (!wallet.open[bet.roundId] && Object.keys(wallet.open).length > 0);
  return (
    checkExclusion(state, currency, context.at) ??
    checkCurrency(state, currency, context) ??
    checkRoundStake(bet.most, context.currencies?.[currency]?.maxRoundStake) ??
    checkClosures(state, currency, ["loss", "wager"], bet.most, context.at) ??
    checkStakeLimits(wallet, bet.roundId, bet.most, context) ??
    (isNew ? checkNewBet(state, context) : null)
  );
}

export function checkDeposit(
  state: Account,
  currency: Currency,
  amount: number,
  context: AccountContext,
): Refusal | null {
  return (
    checkExclusion(state, currency, context.at) ??
    checkCurrency(state, currency, context) ??
    checkClosures(state, currency, ["deposit"], amount, context.at) ??
    checkDepositLimits(walletOf(state, currency), amount, context)
  );
}
