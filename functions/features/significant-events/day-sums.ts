import pMap from "p-map";
import { type Account, entriesOf, walletOf } from "../../../domain/account/account.ts";
import { type Figure, termOf } from "../../../domain/account/terms.ts";
import { type Sizes, sizesFor, type Thresholds } from "../../../domain/books/sizes.ts";
import { DAY_MS, type Day, dayOf, startOfDay } from "../../../domain/calendar.ts";
import type { Commit } from "../../../domain/commit.ts";
import { PLAY_MONEY, type WalletId } from "../../../domain/money.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { noteOnce } from "../../core/commands/notes.ts";
import type { Runtime } from "../../core/runtime.ts";
import { accountsAfter, nameOf } from "../../store/find-commits.ts";
import { readCommits } from "../../store/streams.ts";

interface Kind {
  type: string;
  size: keyof Sizes;
  factor: "wins" | "wagers" | "transfers";
}

const KINDS: Partial<Record<Figure, Kind>> = {
  paid: { type: "large-wins-summed", size: "significantWin", factor: "wins" },
  staked: { type: "large-wagers-summed", size: "significantWager", factor: "wagers" },
  deposits: { type: "large-deposits-summed", size: "significantTransfer", factor: "transfers" },
  withdrawals: { type: "large-withdrawals-summed", size: "significantTransfer", factor: "transfers" },
};

/** Older commits are history that is being read again, whose sums would be news to nobody. */
const NEWS_MS = 7 * DAY_MS;
const WALLETS_AT_ONCE = 32;

/** What a batch did to one wallet on one day: its last commit, and the last amount of each figure. */
interface WalletDay extends WalletId {
  day: Day;
  last: Commit;
  amounts: Map<Figure, number>;
}

function walletDays(commits: readonly Commit[], timeZone: string): WalletDay[] {
  const days = new Map<string, WalletDay>();
  for (const last of commits) {
    for (const entry of entriesOf(last)) {
      const term = termOf(entry);
      if (!term || !KINDS[term.figure] || entry.currency === PLAY_MONEY) continue;
      const [playerId, currency, day] = [splitStreamName(last.stream).id, entry.currency, dayOf(last.at, timeZone)];
      const key = `${day}/${currency}/${playerId}`;
      const amounts = (days.get(key)?.amounts ?? new Map()).set(term.figure, term.amount);
      days.set(key, { playerId, currency, day, last, amounts });
    }
  }
  return [...days.values()];
}

async function withdrawn({ db }: Runtime, { last, currency, day }: WalletDay, timeZone: string): Promise<number> {
  const start = startOfDay(day, timeZone);
  let sum = 0;
  for await (const commit of readCommits(db, last.stream, { to: last.version, newestFirst: true, pageSize: 200 })) {
    if (commit.at < start) break;
    for (const entry of entriesOf(commit))
      if (entry.entry === "withdrawal" && entry.currency === currency) sum += entry.amount;
  }
  return sum;
}

/** The wallet keeps the day's sums that limits count. Only withdrawals have to be added up. */
async function sumsOf(
  runtime: Runtime,
  wallet: WalletDay,
  state: Account | undefined,
  timeZone: string,
): Promise<Partial<Record<Figure, number>>> {
  if (!state) return {};
  const { usage } = walletOf(state, wallet.currency);
  return {
    ...(usage && { deposits: usage.deposit[0], staked: usage.wager[0], paid: usage.wager[0] - usage.loss[0] }),
    ...(wallet.amounts.has("withdrawals") && { withdrawals: await withdrawn(runtime, wallet, timeZone) }),
  };
}

/** Records each wallet whose wins, wagers, deposits or withdrawals of a day have become large, once for each. */
export async function noteLargeSums(
  runtime: Runtime,
  commits: readonly Commit[],
  timeZone: string,
  sizesAt: (at: number) => Thresholds,
): Promise<void> {
  const news = commits.filter(({ at }) => at > runtime.now() - NEWS_MS);
  const wallets = walletDays(news, timeZone);
  const accounts = await accountsAfter(
    runtime.db,
    wallets.map(({ last }) => last),
  );
  const summed = await pMap(
    wallets,
    async (wallet) => ({ ...wallet, sums: await sumsOf(runtime, wallet, accounts.get(nameOf(wallet.last)), timeZone) }),
    { concurrency: WALLETS_AT_ONCE },
  );
  for (const { playerId, currency, day, last, amounts, sums } of summed) {
    for (const [figure, amount] of amounts) {
      const { type, size, factor } = KINDS[figure] as Kind;
      const [single, sum] = [sizesFor(sizesAt(last.at), currency)[size], sums[figure] ?? 0];
      const from = Math.ceil(single * runtime.config.significantSumFactors[factor]);
      const hasItsOwnEvent = sum === amount && amount >= single;
      if (sum < from || hasItsOwnEvent) continue;
      const event = { what: type, currency, amount: sum, after: { day, size: from }, private: { playerId } };
      await noteOnce(runtime, `${type}/${day}/${currency}/${playerId}`, event, last.at + 2 * NEWS_MS);
    }
  }
}
