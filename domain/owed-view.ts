import * as z from "zod";
import { currencySchema } from "./money.ts";
import { onFirstUse } from "./on-first-use.ts";

/** Apart from the arithmetic in owed.ts, which the game page loads without zod. */
export const owedView = onFirstUse(() =>
  z
    .object({
      transactionId: z.string(),
      platform: z.string(),
      playerId: z.string(),
      roundId: z.string(),
      type: z.enum(["win", "refund", "voided-win", "unplayed-bet"]),
      amount: z.int(),
      currency: currencySchema,
      status: z.enum(["pending", "stuck"]),
      since: z.iso.datetime(),
    })
    .meta({ id: "Owed" }),
);
