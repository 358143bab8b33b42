import type { Integrity } from "../../core/checks/integrity.ts";
import { checkLog } from "./check.ts";
import { restoreLog } from "./restore.ts";
import { newDays, wholeLog } from "./walks.ts";

export const integrity: Integrity = {
  checkLog,
  walks: [newDays, wholeLog],
  repairs: ({ runtime, report }) => ({
    async beforeNewCommits(again) {
      report.log = await restoreLog(runtime, { again });
    },
  }),
};
