import { SHARED_TABLE_PREFIX } from "../../../domain/games/holdem-bonus/game.ts";
import {
  amend,
  openSharedTable,
  type SharedTable,
  type TermsWanted,
} from "../../../domain/games/holdem-bonus/house-commands.ts";
import { limitsIn, MAX_SEATS } from "../../../domain/games/holdem-bonus/rules.ts";
import { type TableEvent, tableAggregate } from "../../../domain/games/holdem-bonus/table.ts";
import { type TableView, viewTable } from "../../../domain/games/holdem-bonus/table-view.ts";
import { present } from "../../../domain/invariant.ts";
import { type Currency, PLAY_MONEY } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { execute, orThrow, type Sender, SYSTEM } from "../../core/commands/execute.ts";
import type { Reader } from "../../core/commands/unit-of-work.ts";
import { contextOf } from "../../core/commands/venue.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf, settingsFor } from "../../core/settings.ts";
import { registerClosing, registerTable } from "../../features/play/index.ts";
import { readCommit } from "../../store/streams.ts";
import { isSharedTableId } from "./addresses.ts";

type Outcome = Promise<{ table: TableView } | Refusal>;

interface Opening extends TermsWanted {
  name: string;
  currency: Currency;
  seats: number;
  platforms?: string[] | undefined;
  reason?: string | undefined;
}

const NO_SHARED_TABLE = refuse("not-found", "There is no shared table with this id. List them at /v1/admin/tables.");

export async function showTable(read: Reader, { id }: { id: string }): Outcome {
  const table = isSharedTableId(id) ? await read(tableAggregate, id) : null;
  return table?.state ? { table: viewTable(id, table.state, table.version, null) } : NO_SHARED_TABLE;
}

/** Terms that are left out come from the config, and the wait is the whole betting clock. A table that already exists under the id is left as it is. */
export function openTable(
  runtime: Runtime,
  sender: Sender,
  { currency, seats, platforms, reason, ...wanted }: Opening,
  tableId: string = SHARED_TABLE_PREFIX + runtime.randomBytes(8).toString("hex"),
): Outcome {
  const { db } = runtime;
  const settings = settingsFor(runtime, undefined);
  const { bettingSeconds, actionSeconds } = settings;
  const clocks = { bettingSeconds, actionSeconds, waitSeconds: bettingSeconds };
  // A currency that the deployment lacks will do for a table of the platforms that have added it.
  const stakes = [settings, ...(platforms ?? []).map((name) => settingsFor(runtime, name))].find(({ currencies }) =>
    Object.hasOwn(currencies, currency),
  );
  return execute(runtime, {
    ...sender,
    async plan(unit) {
      if (!stakes)
        return refuseField("currency", `${currency} has been taken out of the config, and takes no new bets`);
      const unknown = platforms?.find((name) => !platformsOf(runtime).get(name));
      if (unknown) return refuseField("platforms", `there is no platform "${unknown}"`);
      const terms = amend({ name: wanted.name, limits: limitsIn(stakes, currency), clocks }, wanted);
      if (isRefusal(terms)) return terms;
      const [table, keys] = await Promise.all([unit.load(tableAggregate, tableId), runtime.sealingKeys()]);
      if (!table.state) {
        table.append(
          openSharedTable(
            { ...terms, currency, seats, ...(platforms && { platforms }) },
            contextOf(unit, tableId, keys, null),
            reason,
          ),
        );
        unit.also(registerTable(db, currency, tableId, unit.stamp().at, "open", platforms));
      }
      return { id: tableId };
    },
    answer: showTable,
  });
}

/** Carries out a decision of staff about a shared table, and takes the table out of the lobby if that closes it. */
export async function alterTable(
  runtime: Runtime,
  sender: Sender,
  tableId: string,
  decide: (table: SharedTable) => TableEvent[] | Refusal,
): Outcome {
  const { db } = runtime;
  if (!isSharedTableId(tableId)) return NO_SHARED_TABLE;
  return execute(runtime, {
    ...sender,
    async plan(unit) {
      const table = await unit.load(tableAggregate, tableId);
      if (!table.state?.clocks) return NO_SHARED_TABLE;
      const events = decide({ ...table.state, clocks: table.state.clocks });
      if (isRefusal(events)) return events;
      table.append(events);
      if (table.state.closed) {
        const opening = present(await readCommit(db, table.name, 1), "the table's opening");
        unit.also(...registerClosing(db, table.state.currency, tableId, opening.at));
      }
      return { id: tableId };
    },
    answer: showTable,
  });
}

export async function openPlayMoneyTable(runtime: Runtime): Promise<void> {
  const terms = { name: "Play money", currency: PLAY_MONEY, seats: MAX_SEATS };
  orThrow(await openTable(runtime, { actor: SYSTEM }, terms, "tfun"));
}
