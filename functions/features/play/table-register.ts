import type { Currency } from "../../../domain/money.ts";
import { type Database, partition } from "../../store/database.ts";
import { timeKey } from "../../store/tables.ts";
import { deleteRecord, putRecord, type Write } from "../../store/transaction.ts";

export const TABLE_STATUSES = ["open", "closed"] as const;

/** Closed tables are kept apart, so that the lobby does not grow with them. */
export interface TableList {
  currency: Currency;
  status: (typeof TABLE_STATUSES)[number];
}

interface ListedTable {
  sk: string;
  tableId: string;
  /** Repeats the table's own, so that a lobby need not read other casinos' tables. */
  platforms?: string[];
}

/** Most of them may be for other casinos. */
const TABLES_AT_ONCE = 200;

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
  status: TableList["status"],
  platforms?: string[],
): Write {
  const audience = status === "open" && platforms && { platforms };
  return putRecord(db, { ...listingKey({ currency, status }, tableId, openedAt), tableId, ...audience });
}

export const registerClosing = (db: Database, currency: Currency, tableId: string, openedAt: number): Write[] => [
  deleteRecord(db, listingKey({ currency, status: "open" }, tableId, openedAt)),
  registerTable(db, currency, tableId, openedAt, "closed"),
];

/** Up to `most` shared tables, newest first, from the one whose `sk` is given. */
export async function registeredTables(
  db: Database,
  list: TableList,
  most: number,
  from?: string,
  wants: (table: ListedTable) => boolean = () => true,
): Promise<ListedTable[]> {
  const range = {
    newestFirst: true,
    pageSize: Math.max(most, TABLES_AT_ONCE),
    ...(from !== undefined && { to: from }),
  };
  const found: ListedTable[] = [];
  for await (const table of partition<ListedTable>(db, listKey(list), range))
    if (wants(table) && found.push(table) === most) break;
  return found;
}
