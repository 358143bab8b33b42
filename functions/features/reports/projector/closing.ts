// The daily equation holds even if a commit was missed, since both its sides come from the same postings. To catch a
// missed commit, a final day's closing funds are compared with what the accounts held.
import pMap from "p-map";
import { account, afterMove, entriesOf, fundsOf, walletOf } from "../../../../domain/account/account.ts";
import { addSums, closingAfter, NOTHING, type Sums } from "../../../../domain/books/totals.ts";
import { addDays, endOfDay } from "../../../../domain/calendar.ts";
import { type Funds, PLAYER_POCKETS, type WalletId } from "../../../../domain/money.ts";
import { streamName } from "../../../../domain/stream.ts";
import { raiseAlarm } from "../../../core/alarms.ts";
import { batchesOf } from "../../../core/batches.ts";
import { registeredWallets } from "../../../core/commands/registers.ts";
import type { Runtime } from "../../../core/runtime.ts";
import type { Database } from "../../../store/database.ts";
import { loadStream, readCommits } from "../../../store/streams.ts";
import { SHARDS } from "../../../store/tables.ts";
import { transact } from "../../../store/transaction.ts";
import { damageBehind } from "../../log/index.ts";
import { firstOpenDay, progressOf, readBooks } from "../days.ts";
import { type Count, putCount, readCount } from "../records.ts";

const WALLETS_AT_ONCE = 32;

/** What a wallet holds now, less the entries that are dated after a time. A wrong clock may have put those anywhere. */
async function heldAt(db: Database, { playerId, currency }: WalletId, time: number): Promise<Sums> {
  const { state, version, at } = await loadStream(db, account, playerId);
  let funds: Funds = fundsOf(walletOf(state, currency));
  const firstFall = state.timeFellAt?.[0] ?? Infinity;
  const versions = { to: at > time || firstFall <= version ? version : 0, newestFirst: true, pageSize: 50 };
  for await (const commit of readCommits(db, streamName(account, playerId), versions)) {
    if (commit.at <= time && commit.version < firstFall) break;
    const later = commit.at > time ? entriesOf(commit).filter((entry) => entry.currency === currency) : [];
    for (const entry of later) funds = afterMove(funds, { ...entry, from: entry.to, to: entry.from });
  }
  return Object.fromEntries(PLAYER_POCKETS.map((pocket) => [`${currency}/${pocket}`, funds[pocket]]));
}

async function countOn(runtime: Runtime, start: Count, time: number, outOfTime: () => boolean): Promise<Count> {
  let { held, from, shard } = start;
  // A damaged account counts as empty, and so shows as a difference.
  const heldBy = (wallet: WalletId): Promise<Sums> =>
    heldAt(runtime.db, wallet, time).catch((error) =>
      damageBehind(runtime.db, error, [streamName(account, wallet.playerId)]).then(() => ({})),
    );
  for (; shard < SHARDS.wallets; shard++, from = undefined) {
    for await (const wallets of batchesOf(registeredWallets(runtime.db, shard, from), 10 * WALLETS_AT_ONCE)) {
      if (held !== start.held && outOfTime()) return { ...start, shard, from: wallets[0]?.sk, held };
      held = addSums(held, ...(await pMap(wallets, heldBy, { concurrency: WALLETS_AT_ONCE })));
    }
  }
  return { day: start.day, shard, held };
}

/** Checks the latest final day once, and so every day before it. With many wallets that takes several calls. */
export async function checkClosing(runtime: Runtime, budgetMs = Infinity): Promise<void> {
  const { db } = runtime;
  const began = runtime.elapsed();
  const [progress, stored] = await Promise.all([progressOf(runtime), readCount(db)]);
  const latest = addDays(firstOpenDay(progress), -1);
  const unfinished = stored && stored.shard < SHARDS.wallets && stored.day <= latest ? stored : undefined;
  if (progress.completeBefore === 0 || (!unfinished && stored?.day === latest)) return;

  const start = unfinished ?? { day: latest, shard: 0, held: {} };
  const outOfTime = (): boolean => runtime.elapsed() - began > budgetMs;
  const count = await countOn(runtime, start, endOfDay(start.day, progress.timeZone), outOfTime);
  if (count.shard === SHARDS.wallets) {
    const { opening, days } = await readBooks(db, progress, count.day, count.day);
    const funds = closingAfter(opening, days[0]?.totals ?? NOTHING);
    const closing = Object.entries(funds);
    const lacking = addSums(count.held, Object.fromEntries(closing.map(([name, amount]) => [name, -amount])));
    if (Object.keys(lacking).length > 0) raiseAlarm(runtime, "DayUnbalanced", { day: count.day, lacking });
  }
  await transact(db, [putCount(db, count)]);
}
