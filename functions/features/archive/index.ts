export {
  ARCHIVE_PREFIX,
  type Archive,
  type ArchiveRow,
  archivedCommits,
  archiveFiles,
  daysBetween,
} from "./archive.ts";
export { checkArchive } from "./check.ts";
