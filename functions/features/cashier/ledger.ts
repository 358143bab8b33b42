import * as z from "zod";
import { account } from "../../../domain/account/account.ts";
import { type EntryView, viewEntries } from "../../../domain/books/ledger-view.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { streamName } from "../../../domain/stream.ts";
import { type Page, pageFields, pageOf } from "../../core/http/lists.ts";
import { type Period, periodFields, periodOf } from "../../core/http/period.ts";
import type { Runtime } from "../../core/runtime.ts";
import { withVoidReason } from "../../core/stored-round.ts";
import { readCommits, versionAt } from "../../store/streams.ts";

/** A request looks through no more commits than this. It then answers with what it has, and a cursor. */
export const MAX_COMMITS_PER_PAGE = 5000;

/** An account's commits within a period, newest first, from `version` if given. */
export async function* accountCommits(
  { db }: Runtime,
  playerId: string,
  { from = 0, to }: Period,
  version: number | undefined,
  pageSize: number,
): AsyncGenerator<Commit> {
  const stream = streamName(account, playerId);
  const start = version ?? (to === undefined ? undefined : await versionAt(db, stream, to));
  for await (const commit of readCommits(db, stream, { to: start, newestFirst: true, pageSize })) {
    if (commit.at < from) return;
    if (to === undefined || commit.at <= to) yield commit;
  }
}

export const ledgerQuery = z.strictObject({ ...pageFields, ...periodFields });

type Position = [version: number, skip: number];

export async function listLedger(
  runtime: Runtime,
  { playerId, currency }: WalletId,
  query: z.output<typeof ledgerQuery>,
  reader: "player" | "staff",
): Promise<Page<EntryView> | Refusal> {
  const period = periodOf(query, runtime.config.reportTimeZone);
  if (isRefusal(period)) return period;
  return pageOf<EntryView, Position>(runtime, ["ledger", playerId, currency], query.cursor, async (start) => {
    const items: EntryView[] = [];
    let seen = 0;
    for await (const commit of accountCommits(runtime, playerId, period, start?.[0], query.limit + 50)) {
      if (++seen > MAX_COMMITS_PER_PAGE) return { items, next: [commit.version, 0] };
      for (const [index, entry] of viewEntries(runtime.games, commit, currency, reader).reverse().entries()) {
        if (commit.version === start?.[0] && index < start[1]) continue;
        if (items.length === query.limit) return { items, next: [commit.version, index] };
        items.push(reader === "staff" ? await withVoidReason(runtime, entry) : entry);
      }
    }
    return { items, next: null };
  });
}
