import * as z from "zod";
import { isoTime, isoTimeOrNull } from "../../../../domain/round.ts";
import type { Runtime } from "../../../core/runtime.ts";
import type { LogHead } from "../head.ts";
import { NEW_WITNESS, type WitnessState } from "./offers.ts";
import { ageBeyond, readWitnessing } from "./record.ts";
import { nameOf } from "./turn.ts";

export const witnessStatus = z
  .object({
    name: z.string(),
    url: z.string(),
    key: z.string(),
    status: z.enum(["ok", "pending", "failing", "saw-fork"]).meta({ description: "`pending` until it first answers" }),
    lag: z.int().meta({ description: "The entries that it has yet to cosign" }),
    lagSeconds: z.number().meta({ description: "The age of the oldest of them" }),
    cosignedAt: z.iso.datetime().nullable(),
    lastError: z.object({ at: z.iso.datetime(), message: z.string() }).nullable(),
  })
  .meta({ id: "WitnessStatus" });
type WitnessStatus = z.infer<typeof witnessStatus>;

function statusOf({ failingSince, lastError, cosignedAt }: WitnessState): WitnessStatus["status"] {
  if (failingSince !== null) return lastError?.fork ? "saw-fork" : "failing";
  return cosignedAt === null ? "pending" : "ok";
}

export async function witnessStatuses(runtime: Runtime, head: LogHead | undefined): Promise<WitnessStatus[]> {
  const { witnesses = [] } = runtime.config;
  const states = head && witnesses.length > 0 ? (await readWitnessing(runtime.db, head)).witnesses : {};
  return Promise.all(
    witnesses.map(async (witness) => {
      const state = states[witness.key] ?? NEW_WITNESS;
      const { cosigned, cosignedAt, lastError } = state;
      return {
        name: nameOf(witness),
        ...witness,
        status: statusOf(state),
        lag: Math.max(0, (head?.size ?? 0) - cosigned),
        lagSeconds: ((head && (await ageBeyond(runtime, head, cosigned))) ?? 0) / 1000,
        cosignedAt: isoTimeOrNull(cosignedAt),
        lastError: lastError && { at: isoTime(lastError.at), message: lastError.message },
      };
    }),
  );
}
