// The fields of requests about players and their accounts. No game's command has one, so its cold start does without.
import * as z from "zod";
import { LIMIT_KINDS } from "../../../domain/account/protection/events.ts";
import { PERIODS } from "../../../domain/account/protection/periods.ts";
import { currencySchema } from "../../../domain/money.ts";
import { MAX_PLAYER_ID, UNPRINTABLE } from "../../../domain/player-id.ts";
import { wholeAmount } from "./fields.ts";

export function printable(most: number): z.ZodString {
  return z
    .string()
    .refine(
      (text) => text.length > 0 && [...text].length <= most && !UNPRINTABLE.test(text),
      `must be 1 to ${most} printable characters`,
    )
    .meta({ minLength: 1, maxLength: most });
}

export const playerId = printable(MAX_PLAYER_ID).refine((text) => !text.includes("/"), 'must not contain "/"');
export const reference = printable(128);

export const reason = z
  .string()
  .max(1000)
  .refine((text) => text.trim() !== "", "must say why")
  .refine((text) => !UNPRINTABLE.test(text.replace(/[\t\r\n]/g, "")), "must be printable text");

export const newPlayer = z.boolean().optional().meta({
  description: "Confirms an id that has no wallet, and is easily mistaken for a known player's",
});

export const byWallet = z.object({ playerId, currency: currencySchema });

const MAX_DAYS = 36_500;
const DAYS = `must be a whole number from 1 to ${MAX_DAYS}, or null for good`;

// Null has to be spelt out in both, so that a forgotten field neither lifts a limit nor excludes for good.
export const limitFields = { kind: z.enum(LIMIT_KINDS), period: z.enum(PERIODS), amount: wholeAmount(0).nullable() };
export const days = z.int({ error: DAYS, abort: true }).min(1, DAYS).max(MAX_DAYS, DAYS).nullable();
