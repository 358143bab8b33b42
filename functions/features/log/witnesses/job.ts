import type { Job } from "../../../core/job.ts";
import { READS_LOG } from "../../../core/needs.ts";
import { takeTurn } from "./turn.ts";

export const witnessing: Job = {
  name: "Witnesses",
  periodMinutes: 1,
  isNeeded: ({ witnesses = [] }) => witnesses.length > 0,
  wokenBy: { job: "Sequencer" },
  needs: { events: ["append"], state: { PutItem: ["witnesses#*", "records#*"] }, files: [READS_LOG], callsOut: true },
  lanes: ({ config }) => config.witnesses?.map(({ key }) => key) ?? [],
  async run(runtime, { lane }) {
    const witness = runtime.config.witnesses?.find(({ key }) => key === lane);
    return witness ? takeTurn(runtime, witness) : null;
  },
};
