import type { Database, Item } from "./database.ts";

export interface Meter {
  /** A read that finds nothing is billed too, and counts as one. */
  onRead(items: number): void;
  onWrite(items: number): void;
}

interface Call {
  input: { Item?: Item; TransactItems?: unknown[]; RequestItems?: Record<string, { Keys?: Item[] }> };
}

/** The same database, for work that must know how much it has asked of it. */
export function metered(db: Database, meter: Meter): Database {
  async function send(command: Call, ...options: unknown[]): Promise<unknown> {
    const answer: { ScannedCount?: number } = await Reflect.apply(db.client.send, db.client, [command, ...options]);
    const { Item, TransactItems, RequestItems = {} } = command.input;
    const keys = Object.values(RequestItems).flatMap(({ Keys = [] }) => Keys);
    if (Item || TransactItems) meter.onWrite(TransactItems?.length ?? 1);
    else meter.onRead(Math.max(1, keys.length, answer.ScannedCount ?? 0));
    return answer;
  }
  return { ...db, client: Object.create(db.client, { send: { value: send } }) };
}
