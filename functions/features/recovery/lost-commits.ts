import { account, entriesOf } from "../../../domain/account/account.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import type { Currency } from "../../../domain/money.ts";
import { isoTime } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import type { Runtime } from "../../core/runtime.ts";
import { inspectCommit } from "../../store/inspection.ts";
import { type Archive, archivedCommits, daysBetween } from "../archive/index.ts";
import { isProtection } from "../protection/index.ts";

/** Money that crossed to or from the operator or a casino, and that the restored tables know nothing of. */
export interface LostMovement {
  at: string;
  playerId: string;
  /** Null for a transfer wallet. */
  platform: string | null;
  type: string;
  /** A casino transaction's id, or a transfer's reference. */
  id: string;
  currency: Currency;
  amount: number;
  roundId: string | null;
}

export function movementsIn(commit: Commit): LostMovement[] {
  const made = { at: isoTime(commit.at), playerId: splitStreamName(commit.stream).id };
  const transfers = entriesOf(commit).flatMap(({ entry: type, reference: id, currency, amount, to }) => {
    const signed = to === "house" ? -amount : amount;
    return id === undefined ? [] : [{ ...made, platform: null, type, id, currency, amount: signed, roundId: null }];
  });
  const transactions = eventsOf(account, commit)
    .filter((event) => event.type === "platform-transaction")
    .map(({ platform, kind: type, id, currency, amount, roundId }) => ({
      ...made,
      platform,
      type,
      id,
      currency,
      amount,
      roundId,
    }));
  return [...transfers, ...transactions];
}

/** The archive's commits of protection and of such money from a time on, where the table has none or another. Oldest first. */
export async function lostCommits({ db, now, logger }: Runtime, archive: Archive, from: number): Promise<Commit[]> {
  const warn = (key: string): void => logger.warn(`The archive's file ${key} is damaged, and was passed over.`);
  const lost = new Map<string, Commit>();
  for await (const commit of archivedCommits(archive, daysBetween(from, now()), warn)) {
    if (commit.at < from || splitStreamName(commit.stream).kind !== account.kind || lost.has(commit.hash)) continue;
    if (!eventsOf(account, commit).some(isProtection) && movementsIn(commit).length === 0) continue;
    if ((await inspectCommit(db, commit.stream, commit.version))?.hash !== commit.hash) lost.set(commit.hash, commit);
  }
  return [...lost.values()].sort((a, b) => a.at - b.at || a.version - b.version);
}
