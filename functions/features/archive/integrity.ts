import type { Integrity } from "../../core/checks/integrity.ts";
import { archivedCommits, daysBetween } from "./archive.ts";
import { newArchive, wholeArchive } from "./walks.ts";

export const integrity: Integrity = {
  walks: [newArchive, wholeArchive],
  repairs: ({ runtime: { now, logger } }) => ({
    archivedSince: (archive, from) =>
      archivedCommits(archive, daysBetween(from, now()), (key) =>
        logger.warn(`The archive's file ${key} is damaged, and was passed over.`),
      ),
  }),
};
