import * as z from "zod";

export const PLAY_MONEY = "FUN";
/** These are always on, and have two decimals. The config can add others. */
export const CURRENCIES = ["EUR", "USD", "GBP", PLAY_MONEY] as const;
export const STANDARD_DECIMALS = 2;
export type Currency = string;
export const isStandard = (currency: Currency): boolean => CURRENCIES.some((each) => each === currency);

/** The most that a request may name or put in a wallet, in minor units. Sums stay far inside exact integers. */
export const MAX_AMOUNT = 10 ** 12;

export const currencySchema = z.string().regex(/^[A-Za-z][A-Za-z0-9]{1,9}$/, "must be a currency's code, such as EUR");
/** A limit on a bet. It keeps even a win of 4,000 coins within what a wallet takes. */
export const MAX_STAKE = 100_000_000;
export const stakeSize = z.int().positive().max(MAX_STAKE);
export const minorUnits = z.int().min(0);

/** A player's pockets. With `outside` and `house` they are everywhere that money can be. */
export const PLAYER_POCKETS = ["balance", "meter", "inPlay"] as const;
export const POCKETS = ["outside", ...PLAYER_POCKETS, "house"] as const;
export type Funds = Record<(typeof PLAYER_POCKETS)[number], number>;
export const fundsFields = { balance: z.int(), meter: z.int(), inPlay: z.int() };

export interface WalletId {
  playerId: string;
  currency: Currency;
}
