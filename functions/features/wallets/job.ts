import pMap from "p-map";
import type { Commit } from "../../../domain/commit.ts";
import type { Job } from "../../core/job.ts";
import { RUNS_COMMANDS } from "../../core/needs.ts";
import { platformNames, platformsOf } from "../../core/settings.ts";
import { fillQueue, POLL_MS, platformsWithWork, workOutbox } from "./worker.ts";

const MINUTE_MS = 60_000;
/** A short pass soon sees what has become due since it began. */
const LONGEST_PASS_MS = 10_000;
const AROUND_A_CALL_MS = 2000;

/** Staff's commit may be a retry, or may connect a platform again. */
const mayQueue = ({ actor, events }: Commit): boolean =>
  actor === "staff" || events.some(({ type }) => type === "platform-transaction");

export const outbox: Job = {
  name: "Outbox",
  periodMinutes: 1,
  wokenBy: { commits: mayQueue, pauseMs: POLL_MS },
  eager: "always",
  needs: { ...RUNS_COMMANDS, callsOut: true },
  prepare: (runtime) => pMap(platformNames(runtime), (name) => fillQueue(runtime, name), { concurrency: 4 }),
  dueLanes: platformsWithWork,
  async run(runtime, { lane: name, budgetMs }) {
    const platform = platformsOf(runtime).get(name);
    const oneCallMs = AROUND_A_CALL_MS + 1000 * (platform?.timeoutSeconds ?? 0);
    await workOutbox(runtime, name, Math.max(oneCallMs, Math.min(budgetMs, LONGEST_PASS_MS)));
    return null;
  },
  // During an upgrade, 0.2.0 can still write after `prepare`. So each minute one platform has its turn again.
  async check(runtime) {
    const names = platformNames(runtime);
    const name = names[Math.floor(runtime.now() / MINUTE_MS) % names.length];
    if (name !== undefined) await fillQueue(runtime, name);
  },
};
