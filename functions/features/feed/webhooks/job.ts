import type { Job } from "../../../core/job.ts";
import { READS_LOG } from "../../../core/needs.ts";
import { deliver, watchWebhooks } from "./deliver.ts";
import { openWebhooks } from "./endpoints.ts";
import { endpointsWithWork } from "./lanes.ts";

export const webhooks: Job = {
  name: "Webhooks",
  periodMinutes: 1,
  wokenBy: { job: "Sequencer" },
  eager: "always",
  needs: { state: { PutItem: ["webhook#*"] }, secrets: ["webhooks"], files: [READS_LOG], callsOut: true },
  prepare: openWebhooks,
  dueLanes: endpointsWithWork,
  run: (runtime, { lane, budgetMs }) => deliver(runtime, lane, budgetMs),
  check: watchWebhooks,
};
