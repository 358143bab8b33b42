import { account, entriesOf } from "../../../domain/account/account.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import { splitStreamName, streamName } from "../../../domain/stream.ts";
import type { Integrity, RecordKind } from "../../core/checks/integrity.ts";
import { inspectCommit, isWrittenBy } from "../../store/inspection.ts";
import { putReference, type Reference } from "./references.ts";

const nameOf = (reference: unknown): string => `the reference ${JSON.stringify(reference)}`;

const reference: RecordKind = {
  pointsTo: ({ reference, playerId, version }) => ({
    name: nameOf(reference),
    commits: [{ stream: streamName(account, String(playerId)), version: Number(version) }],
  }),
  async check({ db }, item) {
    const { playerId, currency, reference, version } = item as unknown as Reference;
    const stream = streamName(account, playerId);
    const commit = await inspectCommit(db, stream, version);
    const booked =
      commit && entriesOf(commit).some((entry) => entry.reference === reference && entry.currency === currency);
    if (booked && isWrittenBy(item, putReference(db, { playerId, currency, reference, version }))) return null;
    return `the record of ${nameOf(reference)} does not match ${placeOf({ stream, version })}`;
  },
};

export const integrity: Integrity = {
  records: { reference },
  async checkAccountCommit(check, commit, events) {
    const playerId = splitStreamName(commit.stream).id;
    for (const { currency, reference } of events.filter((event) => event.type === "booked")) {
      if (reference === undefined) continue;
      const put = putReference(check.db, { playerId, currency, reference, version: commit.version });
      await check.expect(put, `the record of ${nameOf(reference)} of ${placeOf(commit)}`);
    }
  },
};
