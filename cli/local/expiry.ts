import type { Job } from "../../functions/core/job.ts";
import type { Item } from "../../functions/store/database.ts";
import { deleteExpired } from "../../functions/store/expired.ts";

/** Stands in for DynamoDB's time to live. A pass takes one page of the state table, so that play never waits long for it. */
export function expiryJob(): Job {
  let after: Item | undefined;
  return {
    name: "Expiry",
    periodMinutes: 60,
    needs: {},
    async run({ db, now }) {
      after = await deleteExpired(db, now(), after);
      return after ? 0 : null;
    },
  };
}
