import { type Account, account, walletOf } from "../../../domain/account/account.ts";
import { BREAK_MS, playingSince } from "../../../domain/account/pace.ts";
import { type RealityCheckView, viewRealityCheck } from "../../../domain/books/statement.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { loadStream, versionAt } from "../../store/streams.ts";

/** The time and the result of play since the player's last break, whichever tokens they played with. */
export async function readRealityCheck(
  { db, games }: Runtime,
  { playerId, currency, issuedAt, accountVersion }: Session,
  state: Account,
  at: number,
): Promise<RealityCheckView> {
  const now = walletOf(state, currency);
  const countFrom = async (version: number, startedAt: number): Promise<RealityCheckView> =>
    viewRealityCheck(
      games,
      walletOf((await loadStream(db, account, playerId, version)).state, currency),
      now,
      startedAt,
      at,
    );
  // Until a player's first bet is marked, only the token tells when they came.
  if (state.visitFrom === undefined) return countFrom(accountVersion, issuedAt);
  const since = playingSince(state, at);
  if (since === null)
    return viewRealityCheck(games, now, now, Math.max(issuedAt, (state.lastRoundAt ?? 0) + BREAK_MS), at);
  return countFrom(await versionAt(db, streamName(account, playerId), since - 1), since);
}
