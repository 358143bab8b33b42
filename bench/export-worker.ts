import type { LocalKeys } from "../cli/local/data-folder.ts";
import { exportFiles } from "../cli/local/export-files.ts";
import { localDatabase } from "../cli/local/local-database.ts";
import { BUILT_IN_GAMES } from "../domain/games/built-in.ts";
import { realWorld } from "../functions/core/runtime.ts";
import { runExports } from "../functions/features/exports/worker.ts";
import { parseConfig } from "../functions/setup.ts";

export interface Assignment {
  endpoint: string;
  folder: string;
  secret: LocalKeys["exports"];
  turnMs: number;
}

export interface Measured {
  turns: number;
  peakBytes: number;
}

// The exporter alone in a process, as on Lambda, so that the peak is its own.
const { endpoint, folder, secret, turnMs }: Assignment = JSON.parse(process.argv[2] ?? "");
const noKeys = (): Promise<never> => Promise.reject(new Error("The exporter has no keyring"));
const runtime = {
  ...realWorld,
  db: localDatabase(endpoint),
  config: parseConfig({}),
  games: BUILT_IN_GAMES,
  logger: new console.Console(process.stderr),
  sealingKeys: noKeys,
  sessionKeys: noKeys,
  webUrl: "",
  exportStorage: { files: exportFiles({ folder, url: "", secret, now: Date.now }).files, secret: async () => secret },
};

for (let turns = 1; ; turns++) {
  const stopAt = performance.now() + turnMs;
  const { done, failed } = await runExports(runtime, () => performance.now() > stopAt);
  if (failed.length > 0) throw new Error("The export failed");
  if (done.length === 0) continue;
  console.log(JSON.stringify({ turns, peakBytes: process.resourceUsage().maxRSS * 1024 } satisfies Measured));
  break;
}
runtime.db.client.destroy();
