import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** Process ids are reused, so a process is known by its id together with its start. */
export interface ProcessMark {
  pid: number;
  started: string;
}

function startOf(pid: number): string | null {
  try {
    if (process.platform === "linux") {
      const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return fields[0] === "Z" ? null : (fields[19] ?? null);
    }
    process.kill(pid, 0);
    return process.platform === "win32"
      ? UNKNOWN_START
      : execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" });
  } catch {
    return null;
  }
}

const UNKNOWN_START = "unknown";

export const markOf = (pid: number): ProcessMark => ({ pid, started: startOf(pid) ?? UNKNOWN_START });

export const isRunning = ({ pid, started }: ProcessMark): boolean => startOf(pid) === started;

/** Kills a process only if it is certainly the marked one. */
export function killMarked(mark: ProcessMark): void {
  try {
    if (mark.started !== UNKNOWN_START && isRunning(mark)) process.kill(mark.pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
