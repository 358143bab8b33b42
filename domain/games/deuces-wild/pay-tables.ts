import * as z from "zod";
import { MAX_AMOUNT, MAX_STAKE } from "../../money.ts";
import { DEUCES_WILD_CATEGORIES, type DeucesWildCategory } from "./category.ts";
import { lineOutOfOrder } from "./odds/pay-table.ts";
import { DEUCES_WILD_RULES, MAX_COINS, ownRules } from "./rules.ts";

/** With it, the largest bet's win still fits into a wallet. */
const MAX_PAY = MAX_AMOUNT / MAX_STAKE / MAX_COINS;

const pay = z.int().min(0).max(MAX_PAY);
const lines = Object.fromEntries(DEUCES_WILD_CATEGORIES.slice(0, -1).map((line) => [line, pay]));

const payTable = z
  .strictObject({
    ...(lines as Record<Exclude<DeucesWildCategory, "nothing">, typeof pay>),
    royalAtMaxCoins: pay.optional(),
  })
  .superRefine((table, context) => {
    // A hand is paid by its highest line, so a better hand would win less.
    const line = lineOutOfOrder(ownRules("", table));
    if (line) context.addIssue({ code: "custom", path: [line], message: "must not pay more than the line above it" });
  });

const name = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,31}$/, "must be up to 32 small letters, digits and hyphens, starting with a letter")
  .refine((text) => !DEUCES_WILD_RULES.some(({ version }) => version === text), "is a built-in pay table's name");

/** The operator's own pay tables, by name. */
export const payTables = z.record(name, payTable);
