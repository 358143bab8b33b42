import { account, walletOf } from "../../../domain/account/account.ts";
import type { Grant } from "../../../domain/account/free-rounds/grant.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import { eventsOf } from "../../../domain/commit.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Integrity, RecordKind } from "../../core/checks/integrity.ts";
import { type Expiry, type GrantRecord, putExpiry, putGrantRecord } from "../../core/commands/grants.ts";
import type { Database } from "../../store/database.ts";
import { inspectCommit, isWrittenBy, presenceOf } from "../../store/inspection.ts";
import { loadStream } from "../../store/streams.ts";

const grant: RecordKind = {
  pointsTo: ({ grantId, playerId, version, barred }) => ({
    name: `the grant ${grantId}`,
    commits: barred ? [] : [{ stream: streamName(account, String(playerId)), version: Number(version) }],
  }),
  async check({ db }, item) {
    if (item.barred) return null;
    const { grantId, playerId, version } = item as unknown as GrantRecord;
    const stream = streamName(account, playerId);
    const commit = await inspectCommit(db, stream, version);
    const puts = (commit ? eventsOf(account, commit) : []).map((event) => putGrantRecord(db, playerId, version, event));
    if (puts.some((put) => put && isWrittenBy(item, put))) return null;
    return `the record of the grant ${grantId} does not match ${placeOf({ stream, version })}`;
  },
};

async function unfinished(db: Database, { playerId, currency, grantId }: Expiry): Promise<Grant | undefined> {
  return walletOf((await loadStream(db, account, playerId)).state, currency).grants?.[grantId];
}

export const integrity: Integrity = {
  records: {
    grant,
    "grant-expiry": { isStray: async ({ db }, item) => !(await unfinished(db, item as unknown as Expiry)) },
  },
  async checkAccountCommit(check, commit, events) {
    const { db } = check;
    const playerId = splitStreamName(commit.stream).id;
    for (const event of events.filter((each) => "grant" in each)) {
      const { currency, grant } = event;
      const record = putGrantRecord(db, playerId, commit.version, event);
      if (record) await check.expect(record, `the record of the grant ${grant.id} of ${placeOf(commit)}`);
      if (event.type !== "free-rounds-granted") continue;
      for (const put of putExpiry(db, { playerId, currency }, grant)) {
        // The account is read last, since the grant may end between the reads.
        if (
          (await presenceOf(db, put)) !== "there" &&
          (await unfinished(db, { playerId, currency, grantId: grant.id }))
        )
          await check.expect(put, `the expiry of the grant ${grant.id}`);
      }
    }
  },
};
