import * as z from "zod";
import { account, walletOf } from "../../../domain/account/account.ts";
import { between, type StatementView, statementView } from "../../../domain/books/statement.ts";
import type { WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { isoTimeOrNull } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import { periodFields, periodOf } from "../../core/http/period.ts";
import type { Runtime } from "../../core/runtime.ts";
import { loadStream, versionAt } from "../../store/streams.ts";

export const statementQuery = z.strictObject(periodFields);

/** Reads the account as it stood at each end of the period, and none of the entries between. */
export async function readStatement(
  { db, games, config }: Runtime,
  { playerId, currency }: WalletId,
  query: z.output<typeof statementQuery>,
): Promise<{ statement: StatementView } | Refusal> {
  const timeZone = config.reportTimeZone;
  const period = periodOf(query, timeZone);
  if (isRefusal(period)) return period;
  const stream = streamName(account, playerId);
  const [before, last] = await Promise.all([
    period.from === undefined ? 0 : versionAt(db, stream, period.from - 1),
    versionAt(db, stream, period.to ?? Number.POSITIVE_INFINITY),
  ]);
  const [opening, closing] = await Promise.all([
    // The first search may have seen a commit that the second did not.
    loadStream(db, account, playerId, Math.min(before, last)),
    loadStream(db, account, playerId, last),
  ]);
  // A period may have ended before the player came from their casino.
  const { platform } = (period.to === undefined ? closing : await loadStream(db, account, playerId)).state;
  const ends = { from: isoTimeOrNull(period.from ?? null), to: isoTimeOrNull(period.to ?? null) };
  const figures = between(games, walletOf(opening.state, currency), walletOf(closing.state, currency));
  return { statement: { playerId, currency, ...(platform && { platform }), ...ends, timeZone, ...figures } };
}

export const statementAnswer = z.object({ statement: statementView });
export type StatementAnswer = z.infer<typeof statementAnswer>;
