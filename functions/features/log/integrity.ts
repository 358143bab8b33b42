import type { Integrity } from "../../core/checks/integrity.ts";
import { checkLog } from "./check.ts";
import { restoreLog } from "./restore.ts";

export const integrity: Integrity = {
  checkLog,
  repairs: ({ runtime, report }) => ({
    async beforeNewCommits(again) {
      report.log = await restoreLog(runtime, { again });
    },
  }),
};
