import type { Database } from "../../functions/store/database.ts";
import type { Job } from "./scheduler.ts";

/** Counts the transactions that have been sent through a client and have ended. */
export function countWrites(db: Database): () => number {
  let writes = 0;
  db.client.middlewareStack.add(
    (next, { commandName }) =>
      (args) =>
        commandName === "TransactWriteItemsCommand" ? next(args).finally(() => writes++) : next(args),
    { step: "initialize" },
  );
  return () => writes;
}

/** Lets a job skip its runs for up to `restMs`, for as long as `changes` gives what it gave before the last one. */
export function resting(job: Job, restMs: number, changes: () => number = () => 0): Job {
  let last = { at: -Infinity, changes: 0 };
  return async () => {
    if (performance.now() - last.at < restMs && changes() === last.changes) return;
    last = { at: performance.now(), changes: changes() };
    await job();
  };
}
