import type { Commit } from "../../../../domain/commit.ts";
import type { Runtime } from "../../../core/runtime.ts";
import { sequencer } from "../../log/index.ts";
import { checkClosing } from "./closing.ts";
import { project } from "./project.ts";

export interface Follower {
  /** Enters what is new in the log and the books, for about as long as the budget allows. */
  (): Promise<void>;
  /** Goes on until nothing is left, however much old data there is. */
  catchUp(): Promise<void>;
  /** Stands in for the stream, which tells of commits that a wrong clock has dated in the past. */
  hear(commits: readonly Commit[]): void;
}

/** Runs the sequencer and the projector in one process, one pass at a time. */
export function follower(runtime: Runtime, budgetMs: number): Follower {
  const sequence = sequencer(runtime);
  const heard: Pick<Commit, "stream" | "version" | "at">[] = [];
  /** False if its time ran out. */
  const pass = async (): Promise<boolean> => {
    const [began, told] = [runtime.elapsed(), [...heard]];
    const whole = await sequence({ budgetMs, heard: told });
    heard.splice(0, told.length);
    const counting = runtime.elapsed();
    await project(runtime, budgetMs);
    const done = whole && runtime.elapsed() - counting <= budgetMs;
    if (done) await checkClosing(runtime, budgetMs - (runtime.elapsed() - began));
    return done;
  };
  // A pass that is under way may have missed what the caller just wrote, so callers share the one after it.
  let running: Promise<unknown> = Promise.resolve();
  let waiting: Promise<boolean> | undefined;
  const next = (): Promise<boolean> => {
    waiting ??= running.then(() => {
      waiting = undefined;
      const started = pass();
      running = started.catch(() => {});
      return started;
    });
    return waiting;
  };
  return Object.assign(async () => void (await next()), {
    async catchUp() {
      while (!(await next()));
    },
    hear: (commits: readonly Commit[]) =>
      void heard.push(...commits.map(({ stream, version, at }) => ({ stream, version, at }))),
  });
}
