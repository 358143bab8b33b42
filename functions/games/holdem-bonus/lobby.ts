import { admits, tableAggregate } from "../../../domain/games/holdem-bonus/table.ts";
import { type TableView, viewTable } from "../../../domain/games/holdem-bonus/table-view.ts";
import { present } from "../../../domain/invariant.ts";
import type { Currency } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { knownDecimals } from "../../core/currencies.ts";
import { type Page, pageOf } from "../../core/http/lists.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { registeredTables, type TableList } from "../../features/play/index.ts";
import { loadStreams } from "../../store/heads.ts";

interface TablesQuery {
  /** Left out, it is every currency. */
  currency?: Currency | undefined;
  status?: TableList["status"];
  limit: number;
  cursor?: string | undefined;
}

/** Newest first. */
export function listTables(
  runtime: Runtime,
  { currency, status = "open", limit, cursor }: TablesQuery,
  viewer: Session | null,
): Promise<Page<TableView> | Refusal> {
  const { db } = runtime;
  const name = [status === "open" ? "tables" : "closed tables", currency ?? "*"];
  return pageOf<TableView, string>(runtime, name, cursor, async (start) => {
    const currencies = currency === undefined ? Object.keys(await knownDecimals(runtime)) : [currency];
    const lists = currencies.map((each) =>
      registeredTables(
        db,
        { currency: each, status },
        limit + 1,
        start,
        (table) => !viewer || admits(table, viewer.platform),
      ),
    );
    const listed = (await Promise.all(lists)).flat().sort((a, b) => (a.sk < b.sk ? 1 : -1));
    const ids = listed.slice(0, limit).map(({ tableId }) => tableId);
    const tables = await loadStreams(db, tableAggregate, ids);
    const items = ids.map((id, place) => {
      const { state, version } = present(tables[place], `table ${id}`);
      return viewTable(id, present(state, `table ${id}`), version, viewer);
    });
    return { items, next: listed[limit]?.sk ?? null };
  });
}
