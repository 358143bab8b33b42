import { SingleBar } from "cli-progress";

const STEPS_BETWEEN_UPDATES = 256;

/** Takes `count` steps under a progress bar on standard error. Away from a terminal, a long run logs a line now and then. */
export async function repeatWithProgress(count: number, what: string, step: () => void): Promise<void> {
  const bar = new SingleBar({
    format: `{bar} {percentage}%  {value} of {total} ${what}, {eta_formatted} left`,
    clearOnComplete: true,
    etaBuffer: 200,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5_000,
  });
  const showAt = performance.now() + (process.stderr.isTTY ? 200 : 5_000);
  for (let done = 1; done <= count; done++) {
    step();
    if (done % STEPS_BETWEEN_UPDATES !== 0) continue;
    if (bar.isActive) bar.update(done);
    else if (performance.now() >= showAt) bar.start(count, done);
    // The bar draws from a timer.
    await new Promise(setImmediate);
  }
  bar.update(count);
  bar.stop();
}
