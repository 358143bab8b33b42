import { account } from "../../../domain/account/account.ts";
import { dayOf } from "../../../domain/calendar.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import { isoTime } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import type { Row } from "../../core/formats.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformNames } from "../../core/settings.ts";
import type { Database } from "../../store/database.ts";
import { readOutbox, readTransaction } from "../wallets/index.ts";
import type { ExportJob } from "./records.ts";
import { type Chunk, fromAccounts, type Sheet, wantsCurrency } from "./sheet.ts";

type TransactionRow = Row & { type: string; status: string | null; currency: string; amount: number };

const timeOf = (at: number, { timeZone }: ExportJob): Row => ({ at: isoTime(at), day: dayOf(at, timeZone) });

/** What was asked is the event's, and how it went is the outbox's. A restore can have lost the second. */
function rowsOf(db: Database, job: ExportJob, commit: Commit): Promise<TransactionRow[]> {
  const playerId = splitStreamName(commit.stream).id;
  const events = eventsOf(account, commit).filter((event) => event.type === "platform-transaction");
  return Promise.all(
    events.map(async ({ kind: type, unused, ...asked }) => {
      const stored = await readTransaction(db, { ...asked, playerId });
      const { status = null, attempts, lastAnswer, cause, closedRound } = stored ?? {};
      return {
        ...asked,
        ...timeOf(commit.at, job),
        type,
        playerId,
        closesRound: closedRound ?? asked.closesRound,
        inLedger: !unused,
        grantReference: asked.freeRounds?.reference,
        status,
        attempts,
        lastAnswer,
        cause,
      };
    }),
  );
}

/** A bet that is still being asked for, or is stuck, is in no commit yet. */
async function undecidedBets(runtime: Runtime, job: ExportJob): Promise<TransactionRow[]> {
  const { db } = runtime;
  const rows: TransactionRow[] = [];
  for (const platform of job.platform ? [job.platform] : platformNames(runtime)) {
    for (const delivery of await readOutbox(db, platform)) {
      const { version, createdAt, currency, playerId, kind: type } = delivery;
      if (version !== null || createdAt < job.span.from || createdAt > job.span.to) continue;
      if (wantsCurrency(job, currency) && playerId === (job.playerId ?? playerId))
        rows.push({
          ...delivery,
          ...timeOf(createdAt, job),
          type,
          inLedger: false,
          grantReference: delivery.freeRounds?.reference,
        });
    }
  }
  return rows;
}

const FINISHED = "finished";

async function* chunks(runtime: Runtime, job: ExportJob): AsyncGenerator<Chunk<TransactionRow>> {
  if (job.position === FINISHED) return;
  yield* fromAccounts(runtime.db, job, (commit) => rowsOf(runtime.db, job, commit));
  yield { rows: await undecidedBets(runtime, job), position: FINISHED, progress: 1 };
}

export const platformTransactionsSheet: Sheet<TransactionRow> = {
  columns: [
    ...["id", "at", "day", "platform", "type", "status", "playerId", "currency", "amount", "roundId", "game"],
    ...["refersTo", "undoes", "closesRound", "inLedger", "attempts", "lastAnswer", "cause"],
    ...["subPartner", "grantReference"],
  ],
  chunks,
  totalsOf: ({ currency, type, status, amount }) => ({ [`${currency}/${type}-${status ?? "unknown"}`]: amount }),
};
