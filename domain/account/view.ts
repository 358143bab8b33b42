import * as z from "zod";
import { currencySchema, fundsFields, type WalletId } from "../money.ts";
import { onFirstUse, type Parsed } from "../on-first-use.ts";
import { owedView } from "../owed-view.ts";
import { isoTimeOrNull } from "../round.ts";
import { type Account, fundsOf, walletOf } from "./account.ts";

export const walletView = onFirstUse(() =>
  z
    .object({
      playerId: z.string(),
      currency: currencySchema,
      ...fundsFields,
      balance: z.int().nullable(),
      platform: z.string().optional().meta({ description: "The casino that keeps this money" }),
      balanceAt: z.iso.datetime().nullable().optional(),
      unanswered: z.literal(true).optional(),
      owed: z.array(owedView()).optional(),
      moreOwed: z.literal(true).optional().meta({ description: "Over 100 transactions wait, so `owed` is not all" }),
    })
    .meta({ id: "Wallet" }),
);
export type WalletView = Parsed<typeof walletView>;

/** What a machine plays from. A casino's own wallet has no meter. */
export const meterOf = ({ platform, balance, meter }: WalletView): number | null => (platform ? balance : meter);

/** Of a casino's own wallet the account holds only what is in play, so its `balance` here is null. */
export function viewWallet(state: Account, { playerId, currency }: WalletId): WalletView {
  return {
    playerId,
    currency,
    ...fundsOf(walletOf(state, currency)),
    ...(state.platform && { platform: state.platform, balance: null }),
  };
}

/** A balance that a casino named, and when. Releases before 0.3.0 kept no time. */
export interface Heard {
  balance: number;
  at?: number | undefined;
}

export const withHeard = (wallet: WalletView, heard: Heard | undefined): WalletView => ({
  ...wallet,
  balance: heard?.balance ?? null,
  balanceAt: isoTimeOrNull(heard?.at ?? null),
});
