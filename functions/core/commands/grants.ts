/*
 * The records of a grant of free rounds, whose events are in its player's account. One points to each commit that
 * made or ended it, so that it is found by its id alone. While it is unfinished, another waits for its expiry.
 */

import { account } from "../../../domain/account/account.ts";
import type { AccountEvent } from "../../../domain/account/events.ts";
import type { Grant } from "../../../domain/account/free-rounds/grant.ts";
import { eventsOf } from "../../../domain/commit.ts";
import { present } from "../../../domain/invariant.ts";
import type { WalletId } from "../../../domain/money.ts";
import { streamName } from "../../../domain/stream.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import { readCommit } from "../../store/streams.ts";
import { SHARDS, shardOf, timeKey } from "../../store/tables.ts";
import { deleteRecord, putNewRecord, putRecord, type Write, writeAlone } from "../../store/transaction.ts";

/** `version` is that of an account's commit which holds a copy of the grant. */
export interface GrantRecord extends WalletId {
  grantId: string;
  version: number;
}

export type Expiry = Omit<GrantRecord, "version">;

/** It sorts before every version. Only one player's grant can take it. */
const FIRST = "-";

/** Null for an event that neither makes nor ends a grant. */
export function putGrantRecord(db: Database, playerId: string, version: number, event: AccountEvent): Write | null {
  if (event.type !== "free-rounds-granted" && event.type !== "free-rounds-ended") return null;
  const record = {
    pk: `grant#${event.grant.id}`,
    grantId: event.grant.id,
    playerId,
    currency: event.currency,
    version,
  };
  return event.type === "free-rounds-granted"
    ? putNewRecord(db, { ...record, sk: FIRST })
    : putRecord(db, { ...record, sk: timeKey(version) });
}

const expiryKey = (id: string, at: number): { pk: string; sk: string } => ({
  pk: `grant-expiry#${shardOf(id, SHARDS.agenda)}`,
  sk: `${timeKey(at)}#${id}`,
});

export const putExpiry = (db: Database, { playerId, currency }: WalletId, { id, expiresAt }: Grant): Write[] =>
  expiresAt === null ? [] : [putRecord(db, { ...expiryKey(id, expiresAt), grantId: id, playerId, currency })];

/** One shard's grants that expire by a time. */
export const expiriesBy = (db: Database, shard: number, at: number): AsyncGenerator<Expiry> =>
  partition<Expiry>(db, `grant-expiry#${shard}`, { to: timeKey(at + 1), pageSize: 100 });

/** What has to commit with these events of an account. */
export function grantRecords(db: Database, wallet: WalletId, version: number, events: AccountEvent[]): Write[] {
  return events.flatMap((event) => {
    const record = putGrantRecord(db, wallet.playerId, version, event);
    if (!record || !("grant" in event)) return [];
    const { id, expiresAt } = event.grant;
    if (event.type === "free-rounds-granted") return [record, ...putExpiry(db, wallet, event.grant)];
    return expiresAt === null ? [record] : [record, deleteRecord(db, expiryKey(id, expiresAt))];
  });
}

async function newestRecord(db: Database, id: string): Promise<GrantRecord | { barred: true } | undefined> {
  return (await collect(partition<GrantRecord>(db, `grant#${id}`, { newestFirst: true, pageSize: 1 }), 1))[0];
}

export const isBarred = async (db: Database, id: string): Promise<boolean> =>
  "barred" in ((await newestRecord(db, id)) ?? {});

/** For a cancel that overtakes its grant: takes the place of that grant's first record. False if the grant is there. */
export const barGrant = async (db: Database, id: string): Promise<boolean> =>
  (await writeAlone(db, putNewRecord(db, { pk: `grant#${id}`, sk: FIRST, grantId: id, barred: true }))) ||
  isBarred(db, id);

/** A grant as it last ended, or else as it was made. If the wallet still has it, the wallet's copy is the later one. */
export async function findGrant(db: Database, id: string): Promise<(WalletId & { grant: Grant }) | undefined> {
  const record = await newestRecord(db, id);
  if (!record || "barred" in record) return undefined;
  const { playerId, currency, version } = record;
  const commit = present(await readCommit(db, streamName(account, playerId), version), "the grant's commit");
  const copies = eventsOf(account, commit).flatMap((event) => ("grant" in event ? event.grant : []));
  return {
    playerId,
    currency,
    grant: present(
      copies.findLast((grant) => grant.id === id),
      `the grant ${id}`,
    ),
  };
}
