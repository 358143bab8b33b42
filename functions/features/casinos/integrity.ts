import { isDeepStrictEqual } from "node:util";
import { platformAggregate } from "../../../domain/platform.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Integrity, RecordKind } from "../../core/checks/integrity.ts";
import {
  entryKey,
  isRegistryEmpty,
  putEntry,
  REGISTRY_MARK,
  refreshRegistry,
  renewMark,
  type StoredEntry,
} from "../../core/registry.ts";
import { type Database, getItem } from "../../store/database.ts";
import { loadStream } from "../../store/streams.ts";
import { deleteRecord, transact } from "../../store/transaction.ts";

const readEntry = (db: Database, name: string): Promise<StoredEntry | undefined> =>
  getItem(db, "state", entryKey(name));

/** A platform that staff change during the check is given the benefit of the doubt. */
async function isFaithful(db: Database, name: string): Promise<boolean> {
  const { state, version } = await loadStream(db, platformAggregate, name);
  if (version > 0 && isDeepStrictEqual((await readEntry(db, name))?.state, state)) return true;
  return (await loadStream(db, platformAggregate, name)).version !== version;
}

const platforms: RecordKind = {
  async check({ db }, { pk, sk: name }) {
    if (pk === REGISTRY_MARK.pk || (await isFaithful(db, name))) return null;
    return `the registry's entry for ${name} is not what ${streamName(platformAggregate, name)} gives`;
  },
  async repair({ runtime: { db } }, { pk, sk: name }) {
    if (pk === REGISTRY_MARK.pk || (await isFaithful(db, name))) return [];
    const { version, state } = await loadStream(db, platformAggregate, name);
    return [version === 0 ? deleteRecord(db, entryKey(name)) : putEntry(db, name, state)];
  },
};

export const integrity: Integrity = {
  records: { platforms },
  async checkOtherStream(check) {
    const { db, stream } = check;
    const { kind, id: name } = splitStreamName(stream);
    if (kind !== platformAggregate.kind) return;
    if (!(await getItem(db, "state", REGISTRY_MARK))) check.report("the registry's mark is missing");
    if (await readEntry(db, name)) return;
    const { state } = await loadStream(db, platformAggregate, name);
    await check.expect(putEntry(db, name, state), `the registry's entry for ${name}`);
  },
  repairs: ({ runtime }) => ({
    // Entries may have been mended, and a process reads them again only under a new mark.
    async last() {
      if (await isRegistryEmpty(runtime.db)) return;
      await transact(runtime.db, [renewMark(runtime)]);
      await refreshRegistry(runtime, 0);
    },
  }),
};
