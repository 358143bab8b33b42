import { account, entriesOf, fundsAfter, fundsBefore, walletOf } from "../../../domain/account/account.ts";
import type { Turn } from "../../../domain/audit/trace.ts";
import { viewEntries } from "../../../domain/books/ledger-view.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { Funds, WalletId } from "../../../domain/money.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Store } from "../../core/runtime.ts";
import type { StoredRound } from "../../core/stored-round.ts";
import { collect, type Database, StoreUnavailable } from "../../store/database.ts";
import { loadStream, readCommits, versionAt } from "../../store/streams.ts";
import type { StepWallet } from "./replay-view.ts";

/** One read of this many commits covers nearly every round. Beyond them, each turn costs a search of the account. */
const NEARBY_COMMITS = 100;

/** An account's commits from a player's first bet on, read when they are first needed. */
type Nearby = () => Promise<Commit[]>;

function nearbyCommits(db: Database, stream: string, from: number): Nearby {
  let commits: Promise<Commit[]> | undefined;
  return () => (commits ??= collect(readCommits(db, stream, { from, pageSize: NEARBY_COMMITS }), NEARBY_COMMITS));
}

/** The account's version at a turn that did not write it. Other play may have moved it on since `last`. */
async function versionBetween(
  db: Database,
  nearby: Nearby,
  [last, next]: [Commit, Commit | undefined],
  at: number,
): Promise<number> {
  if (next?.version === last.version + 1) return last.version;
  const commits = await nearby();
  const earlier = commits.filter((commit) => commit.at < at);
  const found = earlier.length < NEARBY_COMMITS ? earlier.at(-1)?.version : await versionAt(db, last.stream, at - 1);
  const version = Math.max(last.version, found ?? 0);
  return next ? Math.min(version, next.version - 1) : version;
}

async function fundsAt(db: Database, nearby: Nearby, wallet: WalletId, version: number): Promise<Funds> {
  const commits = await nearby();
  const upTo = commits.slice(0, commits.findIndex((commit) => commit.version === version) + 1);
  const entry = upTo.flatMap(entriesOf).findLast(({ currency }) => currency === wallet.currency);
  if (entry) return fundsAfter(entry);
  return walletOf((await loadStream(db, account, wallet.playerId, version)).state, wallet.currency);
}

/** One player's wallet at each turn. It is null before their first bet, and from where the account is damaged. */
async function follow(
  { db, games }: Store,
  { record, trace }: StoredRound,
  playerId: string,
): Promise<(StepWallet | null)[]> {
  const own = streamName(account, playerId);
  const waiting = record.ledger.filter(({ stream }) => stream === own);
  const nearby = nearbyCommits(db, own, waiting[0]?.version ?? 1);
  let last: { commit: Commit; funds: Funds } | undefined;
  let seat = 0;
  let platform: string | undefined;

  async function walletAt({ commit, transfers, after: { currency } }: Turn): Promise<StepWallet | null> {
    seat = transfers.find((transfer) => transfer.playerId === playerId)?.seat ?? seat;
    const written = waiting[0]?.commandId === commit.commandId ? waiting.shift() : undefined;
    const version =
      written?.version ?? (last && (await versionBetween(db, nearby, [last.commit, waiting[0]], commit.at)));
    if (version === undefined) return null;
    const booked = written ? entriesOf(written) : [];
    const final = booked.at(-1);
    const known = final ? fundsAfter(final) : version === last?.commit.version ? last.funds : undefined;
    const { balance, meter, inPlay } = known ?? (await fundsAt(db, nearby, { playerId, currency }, version));
    const funds = { balance, meter, inPlay };
    if (written) last = { commit: written, funds };
    const entries = written ? viewEntries(games, written, currency, "staff") : [];
    const before = booked[0] ? fundsBefore(booked[0]) : funds;
    const wallet = { playerId, currency, seat, ...funds, before, entries };
    platform ??= final?.platform;
    return platform ? { ...wallet, platform, balance: null, before: { ...before, balance: null } } : wallet;
  }

  const wallets: (StepWallet | null)[] = [];
  try {
    for (const turn of trace.turns) wallets.push(await walletAt(turn));
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
  }
  return wallets;
}

/** For each turn of a round, its players' wallets as they then stood. */
export async function stepWallets({ db, games }: Store, stored: StoredRound): Promise<StepWallet[][]> {
  const { turns } = stored.trace;
  const players = new Set(turns.flatMap(({ transfers }) => transfers.flatMap(({ playerId }) => playerId ?? [])));
  const followed = await Promise.all([...players].map((playerId) => follow({ db, games }, stored, playerId)));
  return turns.map((_, index) => followed.flatMap((wallets) => wallets[index] ?? []).sort((a, b) => a.seat - b.seat));
}
