import { present } from "../../../../domain/invariant.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { type Database, getItem, StoreUnavailable } from "../../../store/database.ts";
import { findAt } from "../../../store/find-commits.ts";
import { putIfTagged, writeAlone } from "../../../store/transaction.ts";
import { readEntries } from "../entries.ts";
import { type LogHead, readLogHead } from "../head.ts";
import { currentKey } from "../signer.ts";
import {
  cosignatures,
  movedOn,
  offerAt,
  type Signed,
  type Witnessing,
  withCosignatures,
  withOffer,
  withWitnesses,
  working,
} from "./offers.ts";

const KEY = { pk: "witnesses#log", sk: "-" };
/** If the job that asks the witnesses has stopped, the public is shown the log's head after this long. */
const OVERDUE_MS = 30_000;
/** Of the witnesses that write at once, one gets through at each attempt. */
const MAX_ATTEMPTS = 50;

export type Progress = { state: Witnessing; head: LogHead };
type Stored = { state: string; tag: string } | undefined;

function stateOf(stored: Stored, head: LogHead): Witnessing {
  const state: Witnessing | undefined = stored && JSON.parse(stored.state);
  const logKey = currentKey(head);
  return state?.logKey === logKey ? state : { logKey, witnesses: {}, offers: [], shared: 0, shown: 0, movedAt: 0 };
}

export const readWitnessing = async (db: Database, head: LogHead): Promise<Witnessing> =>
  stateOf(await getItem(db, "state", KEY), head);

/** The age of the first commit beyond this size of the log. Null if there is none, or if it has been lost. */
export async function ageBeyond(runtime: Runtime, head: LogHead, size: number): Promise<number | null> {
  const entries = await readEntries(logStorageOf(runtime).files, head.size, size, size + 1);
  const [commit] = await findAt(runtime.db, entries);
  return commit ? Math.max(0, runtime.now() - commit.at) : null;
}

/** Whether the public is shown an older checkpoint than the head, because cosignatures of a newer one are to come. */
async function isHeldBack(runtime: Runtime, state: Witnessing, head: LogHead): Promise<boolean> {
  if (state.shown >= head.size || working(state).length === 0) return false;
  if (Math.abs(runtime.now() - state.movedAt) < OVERDUE_MS) return true;
  return ((await ageBeyond(runtime, head, state.shown)) ?? Infinity) < OVERDUE_MS;
}

/** The checkpoint for the public, with its cosignatures. */
export async function shownCheckpoint(runtime: Runtime, head: LogHead, { latest = false } = {}): Promise<string> {
  const state = await readWitnessing(runtime.db, head);
  const held = !latest && (await isHeldBack(runtime, state, head));
  const offer = offerAt(state, held ? state.shown : Math.max(state.shown, head.size));
  return (offer ? withCosignatures(offer) : head).checkpoint;
}

/** Of the checkpoints that have the entry at this index, the latest with the most cosignatures. */
export async function mostCosigned(db: Database, head: LogHead, index: number): Promise<Signed> {
  const { offers } = await readWitnessing(db, head);
  const covering = offers.filter((offer) => offer.size > index && cosignatures(offer) > 0);
  const best = covering.sort((a, b) => cosignatures(a) - cosignatures(b)).at(-1);
  return best ? withCosignatures(best) : head;
}

/** Brings the record up to the log's head, with a change if one is given. It writes only if that makes a difference. */
export async function updateWitnessing(
  runtime: Runtime,
  change = (state: Witnessing): Witnessing => state,
): Promise<Progress | undefined> {
  const { db, config } = runtime;
  const keys = present(config.witnesses, "the witnesses").map(({ key }) => key);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    // In this order, the head is never older than the record.
    const stored: Stored = await getItem(db, "state", KEY);
    const head = await readLogHead(db);
    if (!head) return undefined;
    const before = stateOf(stored, head);
    // Someone may have been shown the head. An older checkpoint after that would look like a log that has shrunk.
    const isHeadShown = before.shown < head.size && !(await isHeldBack(runtime, before, head));
    const start = isHeadShown ? withOffer({ ...before, shared: head.size, shown: head.size }, head) : before;
    const state = movedOn(change(withWitnesses(start, keys)), head);
    if (state.shared > before.shared || state.shown > before.shown) state.movedAt = runtime.now();
    const item = { ...KEY, state: JSON.stringify(state), tag: String(Number(stored?.tag ?? 0) + 1) };
    if (item.state === stored?.state || (await writeAlone(db, putIfTagged(db, item, stored?.tag))))
      return { state, head };
  }
  throw new StoreUnavailable("The witnesses' record is busy");
}
