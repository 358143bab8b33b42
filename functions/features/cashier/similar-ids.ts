import { type Account, account, hasWallet } from "../../../domain/account/account.ts";
import { checkNewPlayerId, checkSimilarIds } from "../../../domain/player-id.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { batchesOf, settleAll } from "../../core/batches.ts";
import {
  idsSpeltLike,
  indexPlayer,
  putIndexProgress,
  readIndexProgress,
  registeredWallets,
} from "../../core/commands/registers.ts";
import { isOutOfTime, type Runtime, withBudget } from "../../core/runtime.ts";
import { connectedPlatformNames } from "../../core/settings.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { loadStream, type Snapshot } from "../../store/streams.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";
import { MAX_WRITES, transact } from "../../store/transaction.ts";

/** Releases before 0.3.0 kept no index. Their players are entered once, and a request that runs out of time leaves the rest to the next. */
async function indexEarlierPlayers(runtime: Runtime, shard: number): Promise<void> {
  const { db } = runtime;
  const { from, done } = await readIndexProgress(db, shard);
  if (done) return;
  for await (const wallets of batchesOf(registeredWallets(db, shard, from), MAX_WRITES - 1)) {
    const writes = [...new Set(wallets.map(({ playerId }) => playerId))].map((id) => indexPlayer(db, id));
    await transact(db, [...writes, putIndexProgress(db, shard, { from: wallets.at(-1)?.sk })]);
    if (isOutOfTime(runtime)) throw new StoreUnavailable("The players' ids are still being indexed");
  }
  await transact(db, [putIndexProgress(db, shard, { done: true })]);
}

/** For an id without a wallet, the players with one whose ids differ from it only by case, accents or a casino's name in front. */
export async function similarIds(given: Runtime, playerId: string, state: Account): Promise<string[]> {
  if (hasWallet(state)) return [];
  const runtime = withBudget(given);
  await settleAll(everyShard(SHARDS.wallets).map((shard) => indexEarlierPlayers(runtime, shard)));
  const spellings = [playerId, ...connectedPlatformNames(runtime).map((name) => `${name}:${playerId}`)];
  const ids = (await Promise.all(spellings.map((id) => idsSpeltLike(runtime.db, id)))).flat();
  const known = await Promise.all(ids.map(async (id) => hasWallet((await loadStream(runtime.db, account, id)).state)));
  return ids.filter((id, place) => known[place] && id !== playerId);
}

/** Stops staff from acting on a mistyped id, which would leave the real player as they were. */
export async function checkPlayerId(
  runtime: Runtime,
  playerId: string,
  { state, version }: Snapshot<Account>,
  newPlayer = false,
): Promise<Refusal | null> {
  const flawed = version === 0 ? checkNewPlayerId(playerId) : null;
  return flawed ?? (newPlayer ? null : checkSimilarIds(await similarIds(runtime, playerId, state)));
}
