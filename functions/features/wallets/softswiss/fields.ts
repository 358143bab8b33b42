import * as z from "zod";
import { id } from "../inbound.ts";

/** These bodies are the platform's, so a field that is not named here is ignored. */
export const signed = z.object({ casino_id: id });

/** The protocol has no way to write a currency such as mBTC. */
export const CURRENCY = /^[A-Z][A-Z0-9_]{2,31}$/;

export const account = z.object({
  id,
  currency: z.string().regex(CURRENCY, "must be a code in capitals, such as EUR"),
});
