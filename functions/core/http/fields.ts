import * as z from "zod";
import { CLIENT_SEED_PATTERN } from "../../../domain/fairness/shuffle.ts";
import { MAX_AMOUNT } from "../../../domain/money.ts";

export function wholeAmount(least: number): z.ZodInt {
  const error = `must be a whole number of minor units from ${least} to ${MAX_AMOUNT}, without quotes`;
  return z.int({ error, abort: true }).min(least, { error }).max(MAX_AMOUNT, { error });
}

export const amount = wholeAmount(1);

export const clientSeed = z.string().regex(CLIENT_SEED_PATTERN, "must be 1 to 64 letters, digits, _ or -");

export const sha256Hex = z
  .string()
  .regex(/^[0-9a-fA-F]{64}$/, "must be 64 hexadecimal digits")
  .toLowerCase();

// Clients pass on `nextCommitment` as they got it, and a command's answer has null for a table that was never read.
const commitment = sha256Hex.nullable().transform((text) => text ?? undefined);

export const seeded = { clientSeed: clientSeed.optional(), commitment: commitment.optional() };

export const freeRound = z
  .string()
  .min(1)
  .max(64)
  .optional()
  .meta({ description: "Plays a round of this grant, at the grant's stake whatever other is given" });

export const byId = z.object({ id: z.string() });
