import { account, entriesOf } from "../../../domain/account/account.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import { isoTime } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import type { LostMovement, Repairs } from "../../core/checks/repairs.ts";
import type { Database } from "../../store/database.ts";
import { inspectCommit } from "../../store/inspection.ts";
import type { Archive } from "../../store/s3.ts";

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

/** The accounts' commits that the archive has and the tables lack, if they moved money or a feature needs them. Oldest first. */
export async function lostCommits(
  db: Database,
  repairs: readonly Repairs[],
  archive: Archive,
  from: number,
): Promise<Commit[]> {
  const matters = (commit: Commit): boolean =>
    movementsIn(commit).length > 0 || repairs.some((each) => each.mustSurvive?.(commit));
  const lost = new Map<string, Commit>();
  for (const { archivedSince } of repairs) {
    for await (const commit of archivedSince?.(archive, from) ?? []) {
      const { stream, version, hash, at } = commit;
      if (at < from || splitStreamName(stream).kind !== account.kind || lost.has(hash) || !matters(commit)) continue;
      if ((await inspectCommit(db, stream, version))?.hash !== hash) lost.set(hash, commit);
    }
  }
  return [...lost.values()].sort((a, b) => a.at - b.at || a.version - b.version);
}
