import { isRefusal, type Refusal, refuse, refuseField } from "../../refusal.ts";
import type { Context } from "../game.ts";
import { commitSeed } from "../venue.ts";
import type { SharedClocks } from "./round-events.ts";
import type { Limits } from "./rules.ts";
import type { ChangeableTerms, Table, TableEvent, TableTerms } from "./table.ts";

/** What is left out stays as it is. A null `waitSeconds` turns the wait off. */
export interface TermsWanted {
  name?: string | undefined;
  bettingSeconds?: number | undefined;
  actionSeconds?: number | undefined;
  waitSeconds?: number | null | undefined;
  limits?: Partial<Limits> | undefined;
}

export type SharedTable = Table & { clocks: SharedClocks };

const ALREADY_CLOSED = refuse("table-closed", "This table has been closed for good. Open a new one.");

export function amend(terms: ChangeableTerms, wanted: TermsWanted): ChangeableTerms | Refusal {
  const limits = { ...terms.limits, ...wanted.limits };
  for (const bet of ["Ante", "Bonus"] as const) {
    const [least, most] = [limits[`min${bet}`], limits[`max${bet}`]];
    if (least > most)
      return refuseField(`limits.min${bet}`, `must not be over max${bet}, and ${least} is over ${most}`);
  }
  const { clocks } = terms;
  // A wait that lasts the whole betting clock goes on doing so when that clock is changed.
  const wait = clocks.waitSeconds === clocks.bettingSeconds &&
    wanted.bettingSeconds && { waitSeconds: wanted.bettingSeconds };
  const { name, bettingSeconds, actionSeconds, waitSeconds } = { name: terms.name, ...clocks, ...wait, ...wanted };
  return { name, limits, clocks: { bettingSeconds, actionSeconds, ...(waitSeconds && { waitSeconds }) } };
}

export function openSharedTable(terms: TableTerms, context: Context, reason?: string): TableEvent[] {
  return [{ type: "table-opened", ...terms, ...(reason && { private: { reason } }) }, commitSeed(context)];
}

/** A round keeps the terms that it was opened under, so the change counts from the next one. */
export function changeTable(table: SharedTable, wanted: TermsWanted, reason: string): TableEvent[] | Refusal {
  if (table.closed) return ALREADY_CLOSED;
  const { name, currency, limits, clocks } = table;
  const before = { name, limits, clocks };
  const after = amend(before, wanted);
  return isRefusal(after) ? after : [{ type: "table-changed", currency, before, after, private: { reason } }];
}

export function closeTable({ closed, currency }: SharedTable, reason: string): TableEvent[] | Refusal {
  if (closed) return ALREADY_CLOSED;
  return [{ type: "table-closed", currency, before: { closed }, after: { closed: true }, private: { reason } }];
}
