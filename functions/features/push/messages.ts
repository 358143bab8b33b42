import * as z from "zod";
import type { RefusalCode } from "../../../domain/refusal.ts";

/** The only message that a client sends. Sending it again keeps the watch, and the connection, alive. */
export const watchMessage = z.strictObject({
  type: z.literal("watch"),
  token: z.string(),
  path: z.string(),
  view: z.boolean().optional(),
});
export type WatchMessage = z.infer<typeof watchMessage>;

export interface Change {
  /** `round`, or the kind of venue: `table` or `machine`. */
  what: string;
  id: string;
  version: number;
  /** If the watch asked for it at a shared table: that round or table as the watcher would read it, at `version` or later. */
  view?: object;
}

export type ServerMessage =
  | { type: "watching"; path: string; expiresAt: string }
  | { type: "changed"; path: string; changes: Change[] }
  | { type: "refused"; code: RefusalCode; detail: string };
