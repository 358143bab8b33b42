import { SHARED_TABLE_PREFIX } from "../../domain/holdem/game.ts";
import { openSharedTable } from "../../domain/holdem/seating.ts";
import { type TableTerms, tableAggregate } from "../../domain/holdem/table.ts";
import { type TableView, viewTable } from "../../domain/holdem/table-view.ts";
import { present } from "../../domain/invariant.ts";
import type { Refusal } from "../../domain/refusal.ts";
import type { Actor } from "../../domain/stream.ts";
import type { Runtime } from "../runtime.ts";
import { registerTable } from "../store/registers.ts";
import { execute, type Retry } from "./execute.ts";
import { contextOf } from "./stage.ts";

export interface TableOrder {
  actor: Actor;
  retry?: Retry | undefined;
  terms: TableTerms;
  /** A table that exists under this id is left as it is. Without one, the id is new. */
  tableId?: string;
}

export function openTable(runtime: Runtime, order: TableOrder): Promise<{ table: TableView } | Refusal> {
  const { actor, retry, terms, tableId = SHARED_TABLE_PREFIX + runtime.randomBytes(8).toString("hex") } = order;
  return execute(runtime, {
    actor,
    retry,
    async plan(work) {
      const [table, keys] = await Promise.all([work.load(tableAggregate, tableId), runtime.sealingKeys()]);
      if (!table.state) {
        table.append(openSharedTable(terms, contextOf(work, tableId, keys)));
        table.indexed = true;
        work.also(registerTable(runtime.db, terms.currency, tableId, work.stamp().at));
      }
      return { id: tableId };
    },
    async answer(read, { id }: { id: string }) {
      return { table: viewTable(id, present((await read(tableAggregate, id)).state, "the table"), null) };
    },
  });
}
