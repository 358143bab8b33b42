import { account } from "../../../domain/account/account.ts";
import { CUT_MENDED } from "../../../domain/audit/mend.ts";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import type { Commit } from "../../../domain/commit.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { checkStream } from "../../core/checks/check-stream.ts";
import type { Wakeups } from "../../core/checks/check-venue.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import type { Repairs, Restore } from "../../core/checks/repairs.ts";
import { executeAs, RESTORER } from "../../core/commands/execute.ts";
import { note } from "../../core/commands/notes.ts";
import type { Runtime } from "../../core/runtime.ts";
import { transact } from "../../store/transaction.ts";
import { CutFinder } from "./find-cuts.ts";
import { emptyMeters, mendRound } from "./mend-round.ts";
import type { Progress } from "./progress.ts";

const REASON = "A restore from a backup kept only a part of this transaction.";

const playersAmong = (streams: string[]): string[] =>
  streams.map(splitStreamName).flatMap(({ kind, id }) => (kind === account.kind ? [id] : []));

/** Outside a round, money moves in only one of a transaction's streams, so what is left of it can stand. */
function mendTransaction(runtime: Runtime, commit: Commit): Promise<null> {
  const players = playersAmong([commit.stream, ...Object.keys(commit.private.links ?? {})]);
  return executeAs(runtime, RESTORER, async (unit) => {
    await Promise.all([unit.read(houseAggregate, HOUSE_ID), ...players.map((id) => unit.read(account, id))]);
    for (const playerId of players) emptyMeters(unit, playerId);
    await note(unit, { what: CUT_MENDED, reference: commit.commandId, private: { reason: REASON } });
    return null;
  });
}

/** A restore, with what the features add to it. */
export interface Recovery extends Restore {
  features: readonly Integrity[];
  repairs: readonly Repairs[];
  progress: Progress;
}

/** Finds and mends the cuts that show in one stream after another. */
export class Mender {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly recovery: Recovery,
    /** What had been mended before this run. */
    private readonly mended: ReadonlySet<string>,
    private readonly wakeups: Wakeups,
  ) {}

  async visit(stream: string): Promise<void> {
    if ((await this.examine(stream)).isClean) return;
    // One cut shows in several streams. Taking turns, and looking again, mends it once.
    const turn = this.last.then(() => this.mend(stream));
    this.last = turn.catch(() => {});
    await turn;
  }

  private async examine(stream: string): Promise<CutFinder> {
    const { runtime, report, features, repairs } = this.recovery;
    const finder = new CutFinder(runtime, stream, new Set([...this.mended, ...report.cutsMended]), repairs);
    const game = runtime.games.ofStream(stream, "round");
    await (game ? finder.examineRound(game, splitStreamName(stream).id) : checkStream(finder, features, this.wakeups));
    return finder;
  }

  private async mend(stream: string): Promise<void> {
    const { runtime, report, repairs } = this.recovery;
    const { missing, cutRounds, cutCommits } = await this.examine(stream);
    for (const writes of missing) if (await transact(runtime.db, writes)) report.recordsMended++;
    for (const roundId of cutRounds) {
      if ((await mendRound(runtime, repairs, roundId, playersAmong([stream]))).voided)
        report.roundsVoided.push(roundId);
      if (!report.cutsMended.includes(roundId)) report.cutsMended.push(roundId);
    }
    for (const commit of cutCommits) {
      await mendTransaction(runtime, commit);
      report.cutsMended.push(commit.commandId);
    }
  }
}
