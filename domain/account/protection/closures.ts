/*
 * Amounts in two currencies cannot be added up. So a limit in one real currency closes the others for its kind, until
 * whoever set it has given them a limit of their own.
 */

import { type Currency, PLAY_MONEY } from "../../money.ts";
import { type Refusal, refuse } from "../../refusal.ts";
import { LIMIT_KINDS, type LimitKind, SETTERS, type Setter } from "./events.ts";
import { amountsInForce, type LimitedWallet } from "./limits.ts";

interface LimitedAccount {
  wallets: Partial<Record<Currency, LimitedWallet>>;
}

export interface Closure {
  kind: LimitKind;
  setBy: Setter;
  /** A currency whose limit closes this one. */
  limitedIn: Currency;
}

export function closures({ wallets }: LimitedAccount, currency: Currency, at: number): Closure[] {
  if (currency === PLAY_MONEY) return [];
  const others = Object.keys(wallets).filter((code) => code !== currency && code !== PLAY_MONEY);
  return LIMIT_KINDS.flatMap((kind) =>
    SETTERS.flatMap((setBy) => {
      const amountsIn = (code: Currency): number[] => amountsInForce(wallets[code], setBy, kind, at);
      const limitedIn = others.find((code) => amountsIn(code).length > 0);
      // A limit of 0 holds at once, and would let earlier winnings be lost. So it opens nothing.
      return limitedIn && !amountsIn(currency).some((amount) => amount > 0) ? [{ kind, setBy, limitedIn }] : [];
    }),
  );
}

export function checkClosures(
  state: LimitedAccount,
  currency: Currency,
  kinds: readonly LimitKind[],
  needed: number,
  at: number,
): Refusal | null {
  const closure = closures(state, currency, at).find(({ kind }) => kinds.includes(kind));
  if (!closure) return null;
  const { kind, setBy, limitedIn } = closure;
  return refuse(
    "limit-reached",
    `The ${setBy} has set a ${kind} limit in ${limitedIn}, so ${currency} is closed until they set one there too. That takes 24 hours.`,
    { ...closure, limit: 0, remaining: 0, needed },
  );
}
