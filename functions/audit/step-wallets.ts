import { account, walletOf } from "../../domain/account/account.ts";
import { viewEntries } from "../../domain/account/view.ts";
import { entriesOf, fundsAfter, fundsBefore } from "../../domain/audit/ledger.ts";
import type { Turn } from "../../domain/audit/trace.ts";
import type { Commit } from "../../domain/commit.ts";
import type { Funds } from "../../domain/money.ts";
import { streamName } from "../../domain/stream.ts";
import { type Database, StoreUnavailable } from "../store/database.ts";
import { loadStream, versionAt } from "../store/streams.ts";
import type { StoredRound } from "./record.ts";
import type { StepWallet } from "./replay-view.ts";

/** The account's version at a turn that did not write it. Other play may have moved it on since `last`. */
async function versionBetween(db: Database, last: Commit, next: Commit | undefined, at: number): Promise<number> {
  if (next?.version === last.version + 1) return last.version;
  const version = Math.max(last.version, await versionAt(db, last.stream, at - 1));
  return next ? Math.min(version, next.version - 1) : version;
}

/** One player's wallet at each turn. It is null before their first bet, and from where the account is damaged. */
async function follow(db: Database, { record, trace }: StoredRound, playerId: string): Promise<(StepWallet | null)[]> {
  const waiting = record.ledger.filter(({ stream }) => stream === streamName(account, playerId));
  let last: { commit: Commit; funds: Funds } | undefined;
  let seat = 0;

  async function walletAt({ commit, transfers, after: { currency } }: Turn): Promise<StepWallet | null> {
    seat = transfers.find((transfer) => transfer.playerId === playerId)?.seat ?? seat;
    const written = waiting[0]?.commandId === commit.commandId ? waiting.shift() : undefined;
    const version = written?.version ?? (last && (await versionBetween(db, last.commit, waiting[0], commit.at)));
    if (version === undefined) return null;
    const booked = written ? entriesOf(written) : [];
    const final = booked.at(-1);
    const known = final ? fundsAfter(final) : version === last?.commit.version ? last.funds : undefined;
    const { balance, meter, inPlay } =
      known ?? walletOf((await loadStream(db, account, playerId, version)).state, currency);
    const funds = { balance, meter, inPlay };
    if (written) last = { commit: written, funds };
    const entries = written ? viewEntries(written, currency, "staff") : [];
    return { playerId, currency, seat, ...funds, before: booked[0] ? fundsBefore(booked[0]) : funds, entries };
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
export async function stepWallets(db: Database, stored: StoredRound): Promise<StepWallet[][]> {
  const { turns } = stored.trace;
  const players = new Set(turns.flatMap(({ transfers }) => transfers.flatMap(({ playerId }) => playerId ?? [])));
  const followed = await Promise.all([...players].map((playerId) => follow(db, stored, playerId)));
  return turns.map((_, index) => followed.flatMap((wallets) => wallets[index] ?? []).sort((a, b) => a.seat - b.seat));
}
