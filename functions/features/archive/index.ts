export { ARCHIVE_PREFIX, type ArchiveRow, archiveFiles } from "./archive.ts";
export { checkArchive } from "./check.ts";
