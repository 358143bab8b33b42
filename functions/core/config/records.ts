import * as z from "zod";
import { DEFAULT_SIZE } from "../../../domain/books/sizes.ts";
import { significantSize } from "./currencies.ts";

const factor = z.number().positive().max(1_000_000).default(1);
const digest = z
  .string()
  .trim()
  .regex(/^[0-9a-fA-F]{64}$/, "must be 64 hexadecimal digits, as `croupier fingerprint` prints")
  .toLowerCase();

/** What the records for a regulator depend on. */
export const recordsSettings = {
  significantWin: significantSize.default(DEFAULT_SIZE).describe("A win of this much is a significant event"),
  significantTransfer: significantSize.default(DEFAULT_SIZE).describe("The same for a deposit or a withdrawal"),
  significantWager: significantSize.default(DEFAULT_SIZE).describe("The same for a player's stakes in a round"),
  significantSumFactors: z
    .strictObject({ wins: factor, wagers: factor, transfers: factor })
    .prefault({})
    .describe("A wallet's sum over a day is significant from so many times those"),
  exportDays: z.int().min(1).max(36_500).default(30).describe("How long an export's files are kept"),
  auditReadsPerHour: z.int().min(1000).max(100_000_000).default(50_000).describe("The standing audit's budget"),
  approvedSoftware: z
    .strictObject({ digest: digest.optional(), settingsDigest: digest.optional() })
    .optional()
    .describe("The `digest` and `settingsDigest` that the daily check expects"),
};
