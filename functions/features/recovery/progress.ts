import { settleAll } from "../../core/batches.ts";
import { collect, type Database, type Item, partition } from "../../store/database.ts";
import type { Part } from "../../store/scans.ts";
import { everyShard } from "../../store/tables.ts";
import { deleteRecord, putRecord, transact } from "../../store/transaction.ts";

const PK = "restore#progress";
const SEGMENTS = 8;
const SAVE_EVERY = 200;
/** A backup can hold an unfinished run too, and what that run had done before the backup would have to be done again. */
const GOOD_FOR_MS = 12 * 3_600_000;

export interface Run {
  startedAt: number;
  /** The time that the tables were restored to. */
  restoredTo: number;
  eventsTable: string;
}

interface Cursor {
  sk: string;
  /** The key of the last item dealt with. */
  after?: Item;
  done?: boolean;
}

export interface Pass<T> {
  name: string;
  /** What a part of a table holds, each with the key that the scan can be taken up again after. */
  read(db: Database, part: Part): AsyncIterable<[item: T, key: Item]>;
  /** False if the item has to be visited again. */
  visit(item: T): Promise<boolean>;
}

/** Makes the next run start from the beginning. */
export async function forgetProgress(db: Database): Promise<void> {
  await transact(db, [deleteRecord(db, { pk: PK, sk: "-" })]);
}

/** How far `after-restore` has got with each scan of a table, kept in the state table until it has finished. */
export class Progress {
  private constructor(
    private readonly db: Database,
    readonly run: Run,
    private readonly cursors: Map<string, Cursor>,
    readonly resumed: boolean,
  ) {}

  /** Takes up a recent, unfinished run on these tables, or else starts the one given. */
  static async open(db: Database, fresh: Omit<Run, "eventsTable">, startOver: boolean): Promise<Progress> {
    const items = await collect(partition<Cursor & Partial<Run>>(db, PK));
    const saved = items.find(({ sk }) => sk === "-") as Run | undefined;
    const recent = saved?.eventsTable === db.tables.events && Math.abs(fresh.startedAt - saved.startedAt) < GOOD_FOR_MS;
    if (recent && !startOver) return new Progress(db, saved, new Map(items.map((item) => [item.sk, item])), true);
    const run = { ...fresh, eventsTable: db.tables.events };
    const stale = items.filter(({ sk }) => sk !== "-").map(({ sk }) => deleteRecord(db, { pk: PK, sk }));
    await transact(db, [putRecord(db, { pk: PK, sk: "-", ...run }), ...stale]);
    return new Progress(db, run, new Map(), false);
  }

  async through<T>(pass: Pass<T>): Promise<void> {
    await settleAll(everyShard(SEGMENTS).map((segment) => this.throughSegment(pass, segment)));
  }

  isDone(step: string): boolean {
    return this.cursors.get(step)?.done ?? false;
  }

  markDone(step: string): Promise<void> {
    return this.save({ sk: step, done: true });
  }

  async finish(): Promise<void> {
    const keys = new Set(["-", ...this.cursors.keys()]);
    await transact(
      this.db,
      [...keys].map((sk) => deleteRecord(this.db, { pk: PK, sk })),
    );
  }

  /** After an item that failed, the rest are still visited, but the cursor stays before it. */
  private async throughSegment<T>({ name, read, visit }: Pass<T>, segment: number): Promise<void> {
    const sk = `${name}#${segment}`;
    let { after, done } = this.cursors.get(sk) ?? {};
    if (done) return;
    let [whole, unsaved] = [true, 0];
    const items = read(this.db, { Segment: segment, TotalSegments: SEGMENTS, ExclusiveStartKey: after });
    for await (const [item, key] of items) {
      whole = (await visit(item)) && whole;
      if (!whole) continue;
      after = key;
      if (++unsaved % SAVE_EVERY === 0) await this.save({ sk, after });
    }
    await this.save({ sk, after, done: whole });
  }

  private async save(cursor: Cursor): Promise<void> {
    this.cursors.set(cursor.sk, cursor);
    await transact(this.db, [putRecord(this.db, { pk: PK, ...cursor })]);
  }
}
