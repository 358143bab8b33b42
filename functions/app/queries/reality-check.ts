import { type Account, account, walletOf } from "../../../domain/account/account.ts";
import { BREAK_MS, playingSince } from "../../../domain/account/pace.ts";
import { type RealityCheckView, viewRealityCheck } from "../../../domain/books/statement.ts";
import { streamName } from "../../../domain/stream.ts";
import { loadStream, versionAt } from "../../adapters/dynamodb/streams.ts";
import type { Session } from "../keys/sessions.ts";
import type { Runtime } from "../runtime.ts";

/** The time and the result of play since the player's last break, whichever tokens they played with. */
export async function readRealityCheck(
  { db }: Runtime,
  { playerId, currency, issuedAt }: Session,
  state: Account,
  at: number,
): Promise<RealityCheckView> {
  const now = walletOf(state, currency);
  const since = playingSince(state, at);
  if (since === null) {
    const rested = Math.min(at, (state.lastRoundAt ?? 0) + BREAK_MS);
    return viewRealityCheck(now, now, state.visitFrom ? Math.max(issuedAt, rested) : issuedAt, at);
  }
  const then = await loadStream(db, account, playerId, await versionAt(db, streamName(account, playerId), since - 1));
  return viewRealityCheck(walletOf(then.state, currency), now, since, at);
}
