import { placeOf } from "../../../domain/audit/chain.ts";
import { addDays, startOfDay } from "../../../domain/calendar.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import { firstOpenDay, progressOf } from "./days.ts";
import { checkProjections } from "./projector/check.ts";
import { rebuild } from "./projector/rebuild.ts";
import { recount } from "./recount.ts";

export const integrity: Integrity = {
  checkProjection: (runtime, onRead) =>
    checkProjections(runtime, (postings) => {
      for (const { entry, commit } of postings) {
        if (commit?.hash === entry.hash && placeOf(commit) === placeOf(entry)) onRead(entry.index);
      }
    }),
  walks: [recount],
  async finalDay(runtime) {
    const books = await progressOf(runtime);
    if (books.completeBefore === 0) return undefined;
    const day = addDays(firstOpenDay(books), -1);
    return { day, startsAt: startOfDay(day, books.timeZone), logSize: books.position };
  },
  repairs: ({ runtime, report }) => ({
    // The books may have counted commits that are gone.
    async last() {
      for (const reason of (await rebuild(runtime)).unreadable) report.failures.push({ venueId: "the books", reason });
    },
  }),
};
