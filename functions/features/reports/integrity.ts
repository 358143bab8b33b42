import { placeOf } from "../../../domain/audit/chain.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import { checkProjections } from "./projector/check.ts";
import { rebuild } from "./projector/rebuild.ts";

export const integrity: Integrity = {
  checkProjection: (runtime, onRead) =>
    checkProjections(runtime, (postings) => {
      for (const { entry, commit } of postings) {
        if (commit?.hash === entry.hash && placeOf(commit) === placeOf(entry)) onRead(entry.index);
      }
    }),
  repairs: ({ runtime, report }) => ({
    // The books may have counted commits that are gone.
    async last() {
      for (const reason of (await rebuild(runtime)).unreadable) report.failures.push({ venueId: "the books", reason });
    },
  }),
};
