import type { Job } from "../../../core/job.ts";
import { READS_LOG } from "../../../core/needs.ts";
import { deliver, watchWebhooks } from "./deliver.ts";
import { endpointNames, openWebhooks } from "./endpoints.ts";
import { endpointsWithWork } from "./lanes.ts";

const POLL_MS = 5000;

export const webhooks: Job = {
  name: "Webhooks",
  periodMinutes: 1,
  eager: "always",
  needs: { state: { PutItem: ["webhook#*"] }, secrets: ["webhooks"], files: [READS_LOG], callsOut: true },
  prepare: openWebhooks,
  lanes: (runtime) => endpointsWithWork(runtime, POLL_MS),
  newLanesEveryMs: (runtime) => (endpointNames(runtime).length > 0 ? POLL_MS : null),
  run: async (runtime, { lane, budgetMs }) => Math.min(POLL_MS, (await deliver(runtime, lane, budgetMs)) ?? POLL_MS),
  check: watchWebhooks,
};
