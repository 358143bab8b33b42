import { traceRound } from "../../../domain/audit/trace.ts";
import type { Commit } from "../../../domain/commit.ts";
import type { RegisteredGame } from "../../../domain/games/games.ts";
import { isLive, venueIdOf } from "../../../domain/round.ts";
import type { Repairs } from "../../core/checks/repairs.ts";
import { StreamCheck } from "../../core/checks/stream-check.ts";
import { putTask } from "../../core/commands/agenda.ts";
import { dueSeats } from "../../core/commands/dues.ts";
import { isWhole } from "../../core/mended-round.ts";
import type { Store } from "../../core/runtime.ts";
import { roundCommits } from "../../core/stored-round.ts";
import { presenceOf } from "../../store/inspection.ts";
import { loadStream } from "../../store/streams.ts";
import type { Write } from "../../store/transaction.ts";

/** A cut is a transaction of which a restore kept only a part. This is `reconcile`'s check of one stream, made to list them. */
export class CutFinder extends StreamCheck {
  /** Records of the state table that were written with a commit, and are not there. */
  readonly missing: Write[][] = [];
  /** Commits whose transaction has lost another of its commits. */
  readonly cutCommits: Commit[] = [];

  constructor(
    store: Store,
    stream: string,
    mended: ReadonlySet<string>,
    private readonly repairs: readonly Repairs[],
  ) {
    super(store, stream, mended);
  }

  override async expect(put: Write): Promise<void> {
    if ((await presenceOf(this.db, put)) === "missing") this.missing.push([put]);
  }

  get isClean(): boolean {
    return this.cutRounds.size + this.cutCommits.length + this.missing.length === 0;
  }

  /** The replay calls this for each commit. */
  override async followLinks(commit: Commit): Promise<void> {
    for (const each of this.repairs) this.missing.push(...((await each.missingRecords?.(commit)) ?? []));
    if (!this.mended.has(commit.commandId) && !(await isWhole(this.db, commit))) this.cutCommits.push(commit);
  }

  /** A round's cards and payouts are no concern here, which spares working them out again. */
  async examineRound(game: RegisteredGame, roundId: string): Promise<void> {
    const { db } = this;
    const commits = await roundCommits(db, game, roundId);
    const { round } = traceRound(game, commits);
    const whole = await Promise.all(commits.map((commit) => isWhole(db, commit)));
    const unbroken = commits.every(({ version, prev }, index) => {
      return version === index + 1 && prev === (commits[index - 1]?.hash ?? null);
    });
    const venue = round && isLive(round) && (await loadStream(db, game.venue, venueIdOf(roundId)));
    const forgotten = venue && game.roundsAt(venue.state).open !== roundId;
    if (forgotten || (!this.mended.has(roundId) && (whole.includes(false) || !unbroken))) this.cutRounds.add(roundId);
    else for (const due of dueSeats(game, round)) await this.expect(putTask(db, due));
  }
}
