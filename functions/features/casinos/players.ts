import { account, hasWallet } from "../../../domain/account/account.ts";
import { HOUSE_ID, type House, houseAggregate } from "../../../domain/books/house.ts";
import { hasHadPlatform } from "../../../domain/books/watched-settings.ts";
import { CURRENCIES } from "../../../domain/money.ts";
import { type Refusal, refuseField } from "../../../domain/refusal.ts";
import { cachePerDatabase } from "../../core/cache.ts";
import { registeredWallets } from "../../core/commands/registers.ts";
import { inScope, mayBeInScope, type Scope } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { connectedPlatformNames, platformsOf } from "../../core/settings.ts";
import type { Database } from "../../store/database.ts";
import { loadStream } from "../../store/streams.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";

const remembered = cachePerDatabase<{ platform: string | null }>(100_000);

/** The platform that keeps a player's money. A transfer wallet's id may have a colon too. */
export async function platformOf(db: Database, playerId: string): Promise<string | null> {
  if (!playerId.includes(":")) return null;
  const known = remembered(db).get(playerId);
  if (known) return known.platform;
  const { state } = await loadStream(db, account, playerId);
  const platform = state.platform ?? null;
  // The first wallet settles it for good.
  if (hasWallet(state)) remembered(db).set(playerId, { platform });
  return platform;
}

/** Whether a record about this player belongs in a list that is cut by `platform`, if it is. */
export async function isOfPlatform(
  db: Database,
  platform: string | null | undefined,
  { playerId }: { playerId: string | null },
): Promise<boolean> {
  if (!platform) return true;
  return playerId?.startsWith(`${platform}:`) === true && (await platformOf(db, playerId)) === platform;
}

/** Those of these players whom staff with this scope may know of. */
export async function playersInScope(db: Database, scope: Scope, playerIds: readonly string[]): Promise<string[]> {
  if (scope === null) return [...playerIds];
  const isOwn = async (playerId: string): Promise<boolean> =>
    mayBeInScope(scope, playerId) && inScope(scope, await platformOf(db, playerId));
  const own = await Promise.all(playerIds.map(isOwn));
  return playerIds.filter((_id, place) => own[place]);
}

/** A mistyped name would give a report that says that nothing happened. */
export async function checkPlatformKnown(runtime: Runtime, name: string | undefined): Promise<Refusal | null> {
  const connected = connectedPlatformNames(runtime);
  if (name === undefined || platformsOf(runtime).has(name)) return null;
  if (hasHadPlatform((await loadStream(runtime.db, houseAggregate, HOUSE_ID)).state, name)) return null;
  const names = connected.join(", ");
  return refuseField("platform", names ? `must be one of ${names}` : "cannot be given, since there is none");
}

export async function hasPlayers(db: Database, { decimals }: House, platform: string): Promise<boolean> {
  for (const currency of [...CURRENCIES, ...Object.keys(decimals)]) {
    const prefix = `${currency}/${platform}:`;
    for (const shard of everyShard(SHARDS.wallets)) {
      for await (const { sk, playerId } of registeredWallets(db, shard, prefix)) {
        if (!sk.startsWith(prefix)) break;
        // A transfer wallet can have an id of the same form.
        if ((await loadStream(db, account, playerId)).state.platform === platform) return true;
      }
    }
  }
  return false;
}
