import { TOLERANCE_MS } from "../../../domain/clock.ts";
import { type Task, tasksBefore, tasksSetAfter } from "../../core/commands/agenda.ts";
import { answerWakeup } from "../../core/commands/deadlines.ts";
import { payDue } from "../../core/commands/dues.ts";
import { orThrow, SYSTEM } from "../../core/commands/execute.ts";
import { GRACE_MS } from "../../core/commands/venue.ts";
import type { Runtime } from "../../core/runtime.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";

export interface Sweep {
  done: number;
  /** The venues, rounds or shards that could not be dealt with. They stay on the agenda. */
  failed: string[];
  /** How long the oldest task had waited. */
  oldestMs: number;
}

const subjectOf = (task: Task): string => (task.kind === "alarm" ? task.venueId : task.roundId);

async function carryOut(runtime: Runtime, task: Task, now: number): Promise<void> {
  const game = runtime.games.of(subjectOf(task));
  if (task.kind === "alarm") await answerWakeup(runtime, game, task, now);
  else orThrow(await payDue(runtime, game, task, SYSTEM));
}

/** Those that are overdue, and those that a wrong clock has put off into the future, where stakes would wait with them. */
async function* tasksToDo({ db }: Runtime, shard: number, now: number): AsyncGenerator<Task> {
  yield* tasksBefore(db, shard, now - GRACE_MS);
  yield* tasksSetAfter(db, shard, now + TOLERANCE_MS);
}

/** Works off the agenda until it is clear or `budgetMs` is spent. Any number of sweeps may run at once. */
export async function sweep(runtime: Runtime, budgetMs = 45_000): Promise<Sweep> {
  const now = runtime.now();
  const report: Sweep = { done: 0, failed: [], oldestMs: 0 };
  const fail = (subject: string) => (error: Error) => {
    report.failed.push(subject);
    runtime.logger.error("the timekeeper could not finish a task", { subject, error });
  };
  const sweepShard = async (shard: number): Promise<void> => {
    for await (const task of tasksToDo(runtime, shard, now)) {
      report.oldestMs = Math.max(report.oldestMs, now - task.at);
      if (runtime.now() - now > budgetMs) return;
      await carryOut(runtime, task, now).then(() => report.done++, fail(subjectOf(task)));
    }
  };
  await Promise.all(everyShard(SHARDS.agenda).map((shard) => sweepShard(shard).catch(fail(`shard ${shard}`))));
  return report;
}
