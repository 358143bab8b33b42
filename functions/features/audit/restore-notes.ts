import { HOUSE_STREAM } from "../../../domain/audit/mend.ts";
import type { Commit } from "../../../domain/commit.ts";
import { isByRestorer } from "../../core/mended-round.ts";
import { collect, type Database, getItem } from "../../store/database.ts";
import { inspectCommits, inspectStream } from "../../store/inspection.ts";
import { putRecord, writeAlone } from "../../store/transaction.ts";
import { RESTORES } from "./progress.ts";

const KEY = { pk: RESTORES, sk: "-" };
const PAGE_SIZE = 250;

/** Which of the house's commits up to `readTo` are by `after-restore`. It spares each run reading the whole stream. */
interface Bookmark {
  readTo: number;
  versions: number[];
}

/** The house's commits by `after-restore`. Undefined if the run has had to stop before the stream's end. */
export async function followRestoreNotes(db: Database, mayGoOn: () => boolean): Promise<Commit[] | undefined> {
  let { readTo, versions } = (await getItem<Bookmark>(db, "state", KEY)) ?? { readTo: 0, versions: [] };
  for (;;) {
    const page = await collect(inspectStream(db, HOUSE_STREAM, { from: readTo + 1, pageSize: PAGE_SIZE }), PAGE_SIZE);
    const commits = page.map(({ commit }) => commit);
    versions = [...versions, ...commits.filter(isByRestorer).map(({ version }) => version)];
    readTo = commits.at(-1)?.version ?? readTo;
    if (page.length > 0) await writeAlone(db, putRecord(db, { ...KEY, readTo, versions }));
    if (page.length < PAGE_SIZE) break;
    if (!mayGoOn()) return undefined;
  }
  const places = versions.map((version) => ({ stream: HOUSE_STREAM, version }));
  return [...(await inspectCommits(db, places)).values()];
}
