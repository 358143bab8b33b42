import pMap, { pMapIterable } from "p-map";
import { account } from "../../../domain/account/account.ts";
import type { ExportTerms } from "../../../domain/books/export-terms.ts";
import type { Sums } from "../../../domain/books/totals.ts";
import type { Commit } from "../../../domain/commit.ts";
import { type Currency, PLAY_MONEY } from "../../../domain/money.ts";
import { type Event, splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Row } from "../../core/formats.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { Database } from "../../store/database.ts";
import { readCommits, versionAt } from "../../store/streams.ts";
import { indexedMoments, type Moment, momentsOf, type Span } from "../../store/time-index.ts";
import { isOfPlatform } from "../casinos/index.ts";
import type { ExportJob } from "./records.ts";

/** Some rows, after which the export can stop and later go on from `position`. */
export interface Chunk<R> {
  rows: R[];
  position: unknown;
  progress: number;
}

/** One kind of export. */
export interface Sheet<R extends Row = Row> {
  columns: readonly string[];
  chunks(runtime: Runtime, job: ExportJob): AsyncIterable<Chunk<R>>;
  /** What a row adds to the manifest's totals, by `<currency>/<figure>`. */
  totalsOf(row: R): Sums;
}

export const wantsCurrency = (terms: ExportTerms, currency: Currency): boolean =>
  terms.currency === null ? currency !== PLAY_MONEY || terms.kind === "player-data" : currency === terms.currency;

/** The position of an export in order of time: its first row's, for the progress, and where it goes on. */
interface TimePosition {
  first: number;
  next: number;
}

export const spanLeft = ({ span, position }: ExportJob): Span => ({
  from: (position as TimePosition | null)?.next ?? span.from,
  to: span.to,
});

/** Moments that hold the accounts' commits. One player's come from their own stream, which is far less to read. */
async function* accountMoments(db: Database, job: ExportJob): AsyncGenerator<Moment> {
  const span = spanLeft(job);
  if (job.playerId === null) return yield* indexedMoments(db, span);
  const stream = streamName(account, job.playerId);
  const [before, to] = await Promise.all([versionAt(db, stream, span.from - 1), versionAt(db, stream, span.to)]);
  yield* momentsOf([readCommits(db, stream, { from: before + 1, to })]);
}

const MOMENTS_AT_ONCE = 48;

export function inOrderOfTime<M extends { at: number }, R>(
  job: ExportJob,
  moments: AsyncIterable<M>,
  rowsOf: (moment: M) => Promise<R[]> | R[],
): AsyncIterable<Chunk<R>> {
  let first = (job.position as TimePosition | null)?.first;
  const chunkOf = async (moment: M): Promise<Chunk<R>> => {
    first ??= moment.at;
    const position: TimePosition = { first, next: moment.at + 1 };
    return { rows: await rowsOf(moment), position, progress: (moment.at - first) / (job.span.to + 1 - first) };
  };
  return pMapIterable(moments, chunkOf, { concurrency: MOMENTS_AT_ONCE });
}

export const COMMITS_AT_ONCE = 8;

/** The rows of the accounts' commits that concern the job's wallets, in order of time. A commit has one wallet. */
export function fromAccounts<R>(
  db: Database,
  job: ExportJob,
  rowsOf: (commit: Commit) => Promise<R[]> | R[],
): AsyncIterable<Chunk<R>> {
  const isInCurrency = ({ currency }: Event & { currency?: Currency }): boolean =>
    currency !== undefined && wantsCurrency(job, currency);
  async function wantedRows(commit: Commit): Promise<R[]> {
    const { kind, id: playerId } = splitStreamName(commit.stream);
    if (kind !== account.kind || !commit.events.some(isInCurrency)) return [];
    // The events need not name the platform: a free round can begin without a call to its casino.
    return (await isOfPlatform(db, job.platform, { playerId })) ? rowsOf(commit) : [];
  }
  return inOrderOfTime(job, accountMoments(db, job), async ({ commits }) =>
    (await pMap(commits, wantedRows, { concurrency: COMMITS_AT_ONCE })).flat(),
  );
}
