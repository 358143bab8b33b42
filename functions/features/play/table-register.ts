import type { Currency } from "../../../domain/money.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import { timeKey } from "../../store/tables.ts";
import { deleteRecord, putRecord, type Write } from "../../store/transaction.ts";

export const TABLE_STATUSES = ["open", "closed"] as const;

/** Closed tables are kept apart, so that the lobby does not grow with them. */
export interface TableList {
  currency: Currency;
  status: (typeof TABLE_STATUSES)[number];
}

const listKey = ({ currency, status }: TableList): string => `tables#${currency}${status === "open" ? "" : "#closed"}`;

const listingKey = (list: TableList, tableId: string, openedAt: number): { pk: string; sk: string } => ({
  pk: listKey(list),
  sk: `${timeKey(openedAt)}#${tableId}`,
});

export function registerTable(
  db: Database,
  currency: Currency,
  tableId: string,
  openedAt: number,
  status: TableList["status"] = "open",
): Write {
  return putRecord(db, { ...listingKey({ currency, status }, tableId, openedAt), tableId });
}

export const registerClosing = (db: Database, currency: Currency, tableId: string, openedAt: number): Write[] => [
  deleteRecord(db, listingKey({ currency, status: "open" }, tableId, openedAt)),
  registerTable(db, currency, tableId, openedAt, "closed"),
];

/** Up to `most` shared tables, newest first, from the one whose `sk` is given. */
export function registeredTables(
  db: Database,
  list: TableList,
  most: number,
  from?: string,
): Promise<{ sk: string; tableId: string }[]> {
  const range = { newestFirst: true, pageSize: most, ...(from !== undefined && { to: from }) };
  return collect(partition(db, listKey(list), range), most);
}
