import type { Runtime } from "../../core/runtime.ts";
import { metered } from "../../store/metered.ts";

/** A file or a write costs up to this many times what the read of an item does. */
const DEARER = 10;

/** The runtime, telling `count` of all that is asked of the tables, the log's files and the archive, in reads. */
export function counting(runtime: Runtime, count: (reads: number) => void): Runtime {
  const { db, log, archive } = runtime;
  const counted =
    <Terms extends unknown[], Answer>(call: (...terms: Terms) => Answer) =>
    (...terms: Terms): Answer => {
      count(DEARER);
      return call(...terms);
    };
  return {
    ...runtime,
    db: metered(db, { onRead: count, onWrite: (items) => count(DEARER * items) }),
    log: log && { ...log, files: { ...log.files, get: counted(log.files.get) } },
    archive: archive && { ...archive, get: counted(archive.get), list: counted(archive.list) },
  };
}
