import { createHash } from "node:crypto";
import { asciiJson } from "../../../domain/ascii-json.ts";
import type { ExportFile, ExportKind } from "../../../domain/books/export-terms.ts";
import { addSums } from "../../../domain/books/totals.ts";
import { FORMATS } from "../../core/formats.ts";
import { MANIFEST_NAME } from "../../core/manifest-format.ts";
import { catchUp, type Runtime } from "../../core/runtime.ts";
import type { FileStore } from "../../store/file-store.ts";
import { readLogHead } from "../log/index.ts";
import { ledgerSheet, roundsSheet } from "./account-sheets.ts";
import { balancesSheet } from "./balances.ts";
import { endingNow } from "./expiry.ts";
import { gamePlaySheet } from "./game-play.ts";
import type { Lease } from "./lease.ts";
import { signManifest } from "./manifest.ts";
import { platformTransactionsSheet } from "./platform-transactions.ts";
import { playerDataSheet } from "./player-data.ts";
import type { ExportJob } from "./records.ts";
import type { Chunk, Sheet } from "./sheet.ts";
import { significantEventsSheet } from "./significant-events.ts";
import { exportStorageOf, fileKey } from "./storage.ts";

export const SHEETS: Readonly<Record<ExportKind, Sheet>> = {
  rounds: roundsSheet,
  ledger: ledgerSheet,
  balances: balancesSheet,
  "significant-events": significantEventsSheet,
  "game-play": gamePlaySheet,
  "platform-transactions": platformTransactionsSheet,
  "player-data": playerDataSheet,
};

export interface Sizes {
  /** How much is held in memory before it is stored as a piece. */
  pieceBytes: number;
  /** A file ends with the piece that brings it to one of these. */
  file: { rows: number; bytes: number; pieces: number };
}

/** A file stays well within the rows that Excel opens, and within what can be put together in seconds. */
export const SIZES: Sizes = { pieceBytes: 1 << 20, file: { rows: 500_000, bytes: 64 << 20, pieces: 200 } };

/** Progress is saved this often even when few rows come, which also renews the lease. */
const SAVE_EVERY_MS = 10_000;

const sumOf = (pieces: ExportJob["pieces"], field: "rows" | "bytes"): number =>
  pieces.reduce((sum, piece) => sum + piece[field], 0);

/** Streams a text and then the pieces into one file. */
async function storeFile(
  files: FileStore,
  exportId: string,
  name: string,
  text: string,
  pieces: ExportJob["pieces"],
): Promise<ExportFile> {
  const hash = createHash("sha256").update(text);
  async function* content(): AsyncGenerator<Uint8Array> {
    if (text !== "") yield Buffer.from(text);
    for (const { key } of pieces) {
      const piece = await files.get(key);
      hash.update(piece);
      yield piece;
    }
  }
  const bytes = Buffer.byteLength(text) + sumOf(pieces, "bytes");
  await files.put(fileKey(exportId, name), content(), bytes);
  return { name, rows: sumOf(pieces, "rows"), bytes, sha256: hash.digest("hex") };
}

export async function clearPieces(runtime: Runtime, pieces: ExportJob["pieces"]): Promise<void> {
  const { files } = exportStorageOf(runtime);
  for (const { key } of pieces) {
    await files.remove(key).catch((error: Error) => runtime.logger.warn("a piece was left behind", { key, error }));
  }
}

async function closeFile(runtime: Runtime, lease: Lease): Promise<void> {
  const { files } = exportStorageOf(runtime);
  const { id, kind, from, to, format, pieces, files: closed } = lease.job;
  const name = `${kind}-${from}-to-${to}-${String(closed.length + 1).padStart(4, "0")}.${format}`;
  const file = await storeFile(files, id, name, FORMATS[format].head(SHEETS[kind].columns), pieces);
  await lease.save({ pieces: [], files: [...closed, file] });
  await clearPieces(runtime, pieces);
}

async function finish(runtime: Runtime, lease: Lease): Promise<void> {
  if (lease.job.pieces.length > 0 || lease.job.files.length === 0) await closeFile(runtime, lease);
  const { files, secret } = exportStorageOf(runtime);
  const signedAt = lease.job.signedAt ?? runtime.now();
  if (lease.job.signedAt === null) {
    await catchUp(runtime);
    await lease.save({ signedAt, checkpoint: (await readLogHead(runtime.db))?.checkpoint ?? null });
  }
  const manifest = signManifest(lease.job, runtime.config.operator, signedAt, await secret());
  const file = await storeFile(files, lease.job.id, MANIFEST_NAME, `${asciiJson(manifest, 2)}\n`, []);
  await lease.save({ status: "done", progress: 1, ...endingNow(runtime), files: [...lease.job.files, file] });
}

/**
 * Works on a job until it is done or the time is up. Rows count only once their piece and the position after them are
 * saved together, so a turn that dies at any point neither loses nor repeats one.
 */
export async function writeFiles(
  runtime: Runtime,
  lease: Lease,
  outOfTime: () => boolean,
  sizes: Sizes,
): Promise<void> {
  const sheet = SHEETS[lease.job.kind];
  const format = FORMATS[lease.job.format];
  const emptyDraft = () => ({
    texts: [] as Buffer[],
    bytes: 0,
    rows: 0,
    totals: lease.job.totals,
    since: runtime.now(),
  });
  let draft = emptyDraft();

  const closeIfFull = async (): Promise<void> => {
    const { pieces } = lease.job;
    const { rows, bytes, pieces: most } = sizes.file;
    if (sumOf(pieces, "rows") >= rows || sumOf(pieces, "bytes") >= bytes || pieces.length >= most) {
      await closeFile(runtime, lease);
    }
  };
  const save = async ({ position, progress }: Chunk<unknown>): Promise<void> => {
    const { job } = lease;
    const { texts, bytes, rows, totals } = draft;
    // Named after the job's tag, so that a worker who has lost the lease overwrites nothing that counts.
    const pieces = rows > 0 ? [{ key: `pieces/${job.id}-${job.tag}`, rows, bytes }] : [];
    for (const { key } of pieces) await exportStorageOf(runtime).files.put(key, [Buffer.concat(texts)], bytes);
    await lease.save({
      position,
      progress,
      totals,
      tries: 0,
      rows: job.rows + rows,
      pieces: [...job.pieces, ...pieces],
    });
    await closeIfFull();
    draft = emptyDraft();
  };

  await closeIfFull();
  let unsaved: Chunk<unknown> | undefined;
  for await (const chunk of sheet.chunks(runtime, lease.job)) {
    if (chunk.rows.length > 0) {
      const text = Buffer.from(format.lines(sheet.columns, chunk.rows));
      draft.texts.push(text);
      draft.bytes += text.length;
      draft.rows += chunk.rows.length;
      draft.totals = addSums(draft.totals, ...chunk.rows.map(sheet.totalsOf));
    }
    const stop = outOfTime();
    const due = stop || draft.bytes >= sizes.pieceBytes || runtime.now() - draft.since >= SAVE_EVERY_MS;
    if (due) await save(chunk);
    if (stop) return lease.save({ leasedUntil: 0 });
    unsaved = due ? undefined : chunk;
  }
  if (unsaved) await save(unsaved);
  await finish(runtime, lease);
}
