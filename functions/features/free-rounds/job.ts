import { account } from "../../../domain/account/account.ts";
import { askAccount } from "../../core/commands/accounts.ts";
import { executeAs, SYSTEM } from "../../core/commands/execute.ts";
import { type Expiry, expiriesBy } from "../../core/commands/grants.ts";
import type { Job } from "../../core/job.ts";
import { RUNS_COMMANDS } from "../../core/needs.ts";
import type { Runtime } from "../../core/runtime.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";

/** A grant with a hand in play is left to end with that hand. */
const expire = (runtime: Runtime, { grantId, ...wallet }: Expiry): Promise<unknown> =>
  executeAs(runtime, SYSTEM, async (unit) => {
    await unit.load(account, wallet.playerId);
    return askAccount(unit, wallet, { type: "expireFreeRounds", grantId });
  });

/** No round is played after the expiry, with or without this job. It sends held winnings, and frees the grant's place. */
export const expiry: Job = {
  name: "FreeRounds",
  runsIn: "Timekeeper",
  periodMinutes: 1,
  budgetSeconds: 45,
  needs: RUNS_COMMANDS,
  async run(runtime, { budgetMs }) {
    const now = runtime.now();
    const failures: unknown[] = [];
    async function sweep(shard: number): Promise<void> {
      for await (const each of expiriesBy(runtime.db, shard, now)) {
        if (runtime.now() - now > budgetMs) return;
        await expire(runtime, each).catch((error) => failures.push(error));
      }
    }
    await Promise.all(everyShard(SHARDS.agenda).map(sweep));
    // Only now, so that one damaged account holds up no other.
    if (failures.length > 0) throw failures[0];
    return null;
  },
};
