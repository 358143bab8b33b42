import * as z from "zod";
import type { Runtime } from "../../core/runtime.ts";
import { lagOf, originOf, readLogHead, witnessStatus, witnessStatuses } from "../log/index.ts";
import { readProgress } from "./records.ts";

export const logStatus = z
  .object({
    origin: z.string().nullable(),
    size: z.int(),
    checkpoint: z.string().nullable(),
    lagSeconds: z.number().meta({ description: "The age of the oldest commit that waits to be logged" }),
    booksBehind: z.int().meta({ description: "The entries that the books have yet to count" }),
    witnesses: z.array(witnessStatus),
  })
  .meta({ id: "LogStatus" });
export type LogStatus = z.infer<typeof logStatus>;

export async function statusOf(runtime: Runtime): Promise<LogStatus> {
  const books = await readProgress(runtime.db);
  const head = await readLogHead(runtime.db);
  return {
    origin: head ? originOf(head) : null,
    size: head?.size ?? 0,
    checkpoint: head?.checkpoint ?? null,
    lagSeconds: (await lagOf(runtime, head)) / 1000,
    booksBehind: Math.max(0, (head?.size ?? 0) - (books?.position ?? 0)),
    witnesses: await witnessStatuses(runtime, head),
  };
}
