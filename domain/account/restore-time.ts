import { dayOf } from "../calendar.ts";
import { type Account, type Wallet, walletOf } from "./account.ts";
import type { AccountEvent } from "./events.ts";
import { type Moment, resumeWaits } from "./protection/limits.ts";
import { type Counts, type Usage, usageAfter } from "./protection/usage.ts";
import { playOf } from "./totals.ts";

function countsSoFar({ totals }: Wallet): Required<Counts> {
  const [, staked, paid, , voidedStakes, voidedPayouts] = playOf(totals);
  const wager = staked - voidedStakes;
  return { deposit: totals.cashier?.[0] ?? 0, wager, loss: wager - paid + voidedPayouts };
}

/**
 * Follows the correction of an account's time, in the commit of that `version`. What was counted toward limits under the
 * wrong date started a new day's sums. It is counted today instead, on top of the sums from `before` the wrong commits.
 */
export function restoreTime(state: Account, before: Account, version: number, moment: Moment): AccountEvent[] {
  const today = dayOf(moment.at, moment.reportTimeZone);
  const usage: Record<string, Usage> = {};
  for (const currency of Object.keys(state.wallets)) {
    const [now, then] = [walletOf(state, currency), walletOf(before, currency)];
    if (!now.usage || now.usage.day <= today) continue;
    const [total, earlier] = [countsSoFar(now), countsSoFar(then)];
    const since = {
      deposit: total.deposit - earlier.deposit,
      wager: total.wager - earlier.wager,
      loss: total.loss - earlier.loss,
    };
    const { setAside: _older, ...setAside } = now.usage;
    usage[currency] = { ...(usageAfter(then.usage, since, today) as Usage), setAside };
  }
  const waits = Object.keys(state.wallets).flatMap((currency) =>
    resumeWaits(walletOf(state, currency), walletOf(before, currency), currency, moment.at),
  );
  return [{ type: "time-restored", version, usage }, ...waits];
}
