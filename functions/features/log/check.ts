import { placeOf } from "../../../domain/audit/chain.ts";
import { present } from "../../../domain/invariant.ts";
import { type Checkpoint, isSignedBy, parseCheckpoint, parseKeys } from "../../../domain/log/checkpoint.ts";
import {
  BadTile,
  hashesIn,
  parseTilePath,
  readTile,
  TILE_WIDTH,
  type Tile,
  type TileSource,
  tilePath,
  tilesAdded,
} from "../../../domain/log/tiles.ts";
import { inclusionPath, isExtension, isIncluded, isSame } from "../../../domain/log/tree.ts";
import type { LogTerms } from "../../core/checks/integrity.ts";
import { logStorageOf, type Runtime } from "../../core/runtime.ts";
import { collect, StoreUnavailable } from "../../store/database.ts";
import { findAt, findHashes } from "../../store/find-commits.ts";
import { tilesIn } from "../../store/log-files.ts";
import { END_OF_TIME } from "../../store/time-index.ts";
import { loggedBefore } from "./cursors.ts";
import { isDamage } from "./damage.ts";
import { ENTRIES_AT_ONCE, type Entry, entriesFrom, readEntries } from "./entries.ts";
import { type LogHead, readLogHead } from "./head.ts";
import { readLate } from "./late.ts";
import { readLogged } from "./logged-streams.ts";
import { hasTilesOf, unfinishedFrom } from "./publish.ts";
import { namedAsLost } from "./restore.ts";
import { currentKey } from "./signer.ts";

type Report = LogTerms["report"];

/** A hash's first 52 bits, so that memory holds 8 bytes for each entry. */
const shortened = (hash: string): number => Number.parseInt(hash.slice(0, 13), 16);

function isAmong(sorted: Float64Array, value: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}

async function checkCommits({ db }: Runtime, entries: readonly Entry[], report: Report): Promise<void> {
  const hashes = new Map((await findAt(db, entries)).map((commit) => [placeOf(commit), commit.hash]));
  for (const entry of entries) {
    const hash = hashes.get(placeOf(entry));
    if (hash === undefined) report(`${placeOf(entry)} is missing, though it is entry ${entry.index} of the log`);
    else if (hash !== entry.hash) report(`${placeOf(entry)} is not the commit that is entry ${entry.index} of the log`);
  }
}

/** Without its record of a stream, the sequencer would enter all of it again. */
async function checkStreamRecords({ db }: Runtime, entries: readonly Entry[], report: Report): Promise<void> {
  const latest = new Map(entries.map(({ stream, index }) => [stream, index]));
  const logged = await readLogged(db, latest.keys());
  for (const [stream, index] of latest) {
    const behind = (logged.get(stream)?.index ?? -1) < index;
    if (behind) report(`the sequencer's record of ${stream} is missing, or is from before entry ${index}`);
  }
}

/** Compares each entry with its commit, and makes the whole tree again from the entries. */
async function checkEntries(
  runtime: Runtime,
  head: LogHead,
  signed: Checkpoint,
  matched: number,
  report: Report,
): Promise<Float64Array> {
  const { files } = logStorageOf(runtime);
  const isLost = await namedAsLost(runtime.db, head);
  const hashes = new Float64Array(head.size);
  const edge = new Map<string, Uint8Array>();
  const made: TileSource = async (tile) => edge.get(tilePath(tile));
  let size = 0;
  for await (const entries of entriesFrom(files, head.size)) {
    await checkCommits(
      runtime,
      entries.filter(({ index }) => index >= matched && !isLost(index)),
      report,
    );
    await checkStreamRecords(runtime, entries, report);
    for (const [step, { hash }] of entries.entries()) hashes[size + step] = shortened(hash);
    const leaves = entries.map(({ hash }) => Buffer.from(hash, "hex"));
    const added = await tilesAdded(made, size, leaves);
    size += entries.length;
    for (const { tile, bytes } of added) {
      edge.delete([...edge.keys()].find((path) => path.startsWith(`tile/${tile.level}/`)) ?? "");
      if (tile.width < TILE_WIDTH) edge.set(tilePath(tile), bytes);
    }
    const whole = added.filter(({ tile }) => tile.width === TILE_WIDTH);
    await Promise.all(whole.map(({ tile, bytes }) => checkTile(runtime, tile, bytes, report)));
  }
  for (const [path, bytes] of edge) await checkTile(runtime, present(parseTilePath(path), "a tile"), bytes, report);
  if (size !== signed.size || !isSame(await hashesIn(made, size)([0, size]), signed.root)) {
    report("the log's entries do not give the root in its checkpoint");
  }
  return hashes.sort();
}

async function checkTile(runtime: Runtime, tile: Tile, expected: Uint8Array, report: Report): Promise<void> {
  const stored = await readTile(tilesIn(logStorageOf(runtime).files), tile).catch((error: Error) => {
    if (!(error instanceof BadTile)) throw error;
    return undefined;
  });
  if (!stored || !isSame(stored, expected))
    report(`the log's ${tilePath(tile)} ${stored ? "has been changed" : "is missing"}`);
}

/** A commit that is not logged yet is no difference. One that the sequencer has gone past is. */
async function checkUnlogged(runtime: Runtime, head: LogHead, hashes: Float64Array, report: Report): Promise<void> {
  const { db } = runtime;
  const passed = loggedBefore(runtime, head.cursors);
  for await (const found of findHashes(db, { from: 0, to: END_OF_TIME }, ENTRIES_AT_ONCE)) {
    const lacking = found.filter(({ hash }) => !isAmong(hashes, shortened(hash)));
    if (lacking.length === 0) continue;
    const waiting = new Set((await collect(readLate(db))).map(placeOf));
    const streams = lacking.map(({ stream }) => stream);
    const logged = await readLogged(db, streams);
    for (const commit of lacking) {
      const last = logged.get(commit.stream);
      if ((last && last.index >= head.size) || waiting.has(placeOf(commit))) continue;
      if (commit.at < passed || commit.version <= (last?.version ?? 0)) report(`${placeOf(commit)} is not in the log`);
    }
  }
}

async function checkKept(
  runtime: Runtime,
  head: LogHead,
  signed: Checkpoint,
  kept: Checkpoint,
): Promise<string | null> {
  const keys = parseKeys(head.keys.map(({ key }) => key).join("\n")) ?? [];
  if (!(await isSignedBy(kept, keys))) return `the kept checkpoint of ${kept.origin} is signed by no key of this log`;
  const hashes = hashesIn(tilesIn(logStorageOf(runtime).files), signed.size);
  if (await isExtension(hashes, kept, signed)) return null;
  const restored = kept.origin === signed.origin ? "" : `. It is of ${kept.origin}, which ended with a restore`;
  return `the log, with ${signed.size} entries, does not extend the kept checkpoint of ${kept.size}${restored}`;
}

async function reportingErrors<T>(checking: Promise<T>, report: Report): Promise<T | undefined> {
  try {
    return await checking;
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    report(`the log cannot be checked to its end: ${(error as Error).message}`);
    return undefined;
  }
}

async function checkSignature(head: LogHead, report: Report): Promise<Checkpoint | null> {
  const signed = parseCheckpoint(head.checkpoint);
  if (!signed || !(await isSignedBy(signed, parseKeys(currentKey(head)) ?? []))) {
    report("the log's checkpoint is not signed by its key");
  }
  return signed;
}

async function readSigned(
  runtime: Runtime,
  head: LogHead | undefined,
  report: Report,
  kept: Checkpoint | undefined,
): Promise<Checkpoint | undefined> {
  // These are in the log too, so taking the head back, or away, hides nothing.
  for await (const entries of unfinishedFrom(logStorageOf(runtime).files, head?.size ?? 0)) {
    await checkCommits(runtime, entries, report);
  }
  if (!head && kept) report(`there is no log, though the kept checkpoint has ${kept.size} entries`);
  if (!head) return undefined;
  const signed = await checkSignature(head, report);
  if (!signed) return undefined;
  const unextended = kept && (await checkKept(runtime, head, signed, kept));
  if (unextended) report(unextended);
  return signed;
}

/** Checks the checkpoint against its key and a kept one, and compares the log with the events in both directions. */
export async function checkLog(runtime: Runtime, { kept, matched, report }: LogTerms): Promise<string | null> {
  const head = await readLogHead(runtime.db);
  const signed = await reportingErrors(readSigned(runtime, head, report, kept), report);
  if (head && signed) {
    const hashes = await reportingErrors(checkEntries(runtime, head, signed, matched, report), report);
    if (hashes) await reportingErrors(checkUnlogged(runtime, head, hashes, report), report);
  }
  return head?.checkpoint ?? null;
}

/**
 * Checks the tile that has the entry `from`: against the private entries, and by a proof against the checkpoint, which
 * takes in the tiles above it. Answers where it ends, and the wanted entries, which it has compared with their commits.
 */
export async function checkTileOfEntries(
  runtime: Runtime,
  head: LogHead,
  from: number,
  isWanted: (index: number) => boolean,
  report: Report,
): Promise<{ entries: Entry[]; end: number }> {
  const { files } = logStorageOf(runtime);
  const index = Math.floor(from / TILE_WIDTH);
  const [start, end] = [index * TILE_WIDTH, Math.min((index + 1) * TILE_WIDTH, head.size)];
  const signed = await checkSignature(head, report);
  try {
    const all = await readEntries(files, head.size, start, end);
    if (all.length !== end - start || all.some((entry, step) => entry.index !== start + step))
      throw new BadTile("some of its entries are missing or out of place");
    const entries = all.filter((entry) => isWanted(entry.index));
    await checkCommits(runtime, entries, report);
    await checkStreamRecords(runtime, entries, report);
    const leaves = all.map(({ hash }) => Buffer.from(hash, "hex"));
    // A tile of the lowest levels has the same bytes wherever it lies, so they are made as if it were the first.
    for (const { tile, bytes } of await tilesAdded(async () => undefined, 0, leaves))
      if (tile.level !== 1) await checkTile(runtime, { ...tile, index }, bytes, report);
    const hashes = hashesIn(tilesIn(files), head.size);
    const path = await inclusionPath(hashes, start, head.size);
    const isProved = signed && isIncluded(present(leaves[0], "an entry"), start, path, signed);
    if (!isProved || !(await hasTilesOf(tilesIn(files), head)))
      report("the log's entries do not give the root in its checkpoint");
    return { entries, end };
  } catch (error) {
    if (!isDamage(error as Error)) throw error;
    report(`the log cannot be checked from entry ${start}: ${(error as Error).message}`);
    return { entries: [], end };
  }
}
