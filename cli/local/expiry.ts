import type { Runtime } from "../../functions/core/runtime.ts";
import type { Item } from "../../functions/store/database.ts";
import { deleteExpired } from "../../functions/store/expired.ts";
import { resting } from "./pacing.ts";
import type { Job } from "./scheduler.ts";

/**
 * Stands in for DynamoDB's time to live. Each run takes one page of the state table, so that play never waits long for
 * the engine, and a pass starts `restMs` after the last one ended.
 */
export function expiryJob({ db, now }: Runtime, restMs: number): Job {
  let after: Item | undefined;
  let pagesWithMore = 0;
  async function deletePage(): Promise<void> {
    after = await deleteExpired(db, now(), after);
    if (after) pagesWithMore++;
  }
  return resting(deletePage, restMs, () => pagesWithMore);
}
