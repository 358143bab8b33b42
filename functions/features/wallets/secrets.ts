import { type Database, getItem } from "../../store/database.ts";
import { putIfTagged, putNewRecord, type Write } from "../../store/transaction.ts";

/** A casino's token for one session, encrypted. It is kept for ever, since the void of a round can come at any time. */
export const putLaunch = (db: Database, id: string, sealed: string): Write =>
  putNewRecord(db, { pk: `launch#${id}`, sk: "-", sealed });

export async function readLaunch(db: Database, id: string): Promise<string | undefined> {
  return (await getItem<{ sealed: string }>(db, "state", { pk: `launch#${id}`, sk: "-" }))?.sealed;
}

export interface KeyPair {
  publicKey: string;
  sealed: string;
}

/** Our keys for one platform: the one that signs, and one that has been published and does not sign yet. */
export interface PlatformKeys {
  current: KeyPair;
  next: KeyPair | null;
  tag: string;
}

export const readPlatformKeys = (db: Database, platform: string): Promise<PlatformKeys | undefined> =>
  getItem<PlatformKeys>(db, "state", { pk: `platform#${platform}`, sk: "keys" });

export function putPlatformKeys(
  db: Database,
  platform: string,
  keys: Omit<PlatformKeys, "tag">,
  read: PlatformKeys | undefined,
): Write {
  return putIfTagged(
    db,
    { pk: `platform#${platform}`, sk: "keys", ...keys, tag: String(Number(read?.tag ?? 0) + 1) },
    read?.tag,
  );
}
