import { SingleBar } from "cli-progress";

export interface Progress {
  /** The fraction is from 0 to 1. */
  show(fraction: number, words: string): void;
  stop(): void;
}

/** A bar on standard error. Away from a terminal it is a line for each change. */
export function progress(): Progress {
  if (!process.stderr.isTTY) {
    let last = "";
    return {
      show(fraction, words) {
        const line = `${Math.floor(100 * fraction)}%  ${words}`;
        if (line !== last) console.error(line);
        last = line;
      },
      stop() {},
    };
  }
  const bar = new SingleBar({ format: "{bar} {percentage}%  {words}", clearOnComplete: true, linewrap: true });
  bar.start(1, 0, { words: "" });
  return { show: (fraction, words) => bar.update(fraction, { words }), stop: () => bar.stop() };
}
