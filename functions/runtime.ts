import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Logger } from "@aws-lambda-powertools/logger";
import type { ExportDesk } from "./books/export-desk.ts";
import type { Settings } from "./config/config.ts";
import type { Keyring } from "./keys/keyring.ts";
import type { Database } from "./store/database.ts";

/** Time and chance, which tests replace. */
export interface World {
  now(): number;
  sleep(ms: number): Promise<void>;
  randomBytes(count: number): Buffer;
}

export const realWorld: World = { now: Date.now, sleep: (ms) => setTimeout(ms), randomBytes };

/** All that a handler needs from outside itself. Lambda and `croupier serve` differ only in how they make one. */
export interface Runtime extends World {
  db: Database;
  config: Settings;
  logger: Pick<Logger, "debug" | "info" | "warn" | "error">;
  /** Fetched on first use, so that a function needs permission only for the keys that it uses. */
  sealingKeys(): Promise<Keyring>;
  sessionKeys(): Promise<Keyring>;
  /** Where the game page is, without a final slash. */
  webUrl: string;
  exportDesk?: ExportDesk;
  /** Brings the books up to date before a report, where no stream does. */
  catchUp?(): Promise<void>;
}
