import * as z from "zod";
import type { Noted } from "../../../domain/books/house.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { isoTime, isoTimeOrNull } from "../../../domain/round.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import { note, readHeartbeat } from "../../core/commands/notes.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type Fingerprint, faultOf, fingerprintOf } from "./fingerprint.ts";
import { runningPrograms } from "./programs.ts";

export const softwareView = z
  .object({
    name: z.string(),
    version: z.string(),
    algorithm: z.literal("SHA-256"),
    digest: z.string().meta({ description: "Of the programs, as `croupier fingerprint` gives it" }),
    settingsDigest: z.string(),
    approved: z.object({ digest: z.string().nullable(), settingsDigest: z.string().nullable() }),
    status: z.enum(["approved", "unapproved", "none-approved"]),
    checkedAt: z.iso.datetime(),
    lastDailyCheckAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "Software" });
export type SoftwareView = z.infer<typeof softwareView>;

export const fingerprintNow = ({ config, packageSources }: Runtime): Fingerprint =>
  fingerprintOf(runningPrograms(packageSources), config);

export async function readSoftware(runtime: Runtime): Promise<SoftwareView> {
  const lastDailyCheckAt = isoTimeOrNull((await readHeartbeat(runtime.db))?.checkedAt ?? null);
  return { ...fingerprintNow(runtime), checkedAt: isoTime(runtime.now()), lastDailyCheckAt };
}

/** Raises the alarm if the software is not the approved one, and gives the significant event that says so. */
export function failedCheck(runtime: Runtime, found: Fingerprint): Noted[] {
  if (found.status !== "unapproved") return [];
  const { digest, settingsDigest, approved } = found;
  raiseAlarm(runtime, "SoftwareUnapproved", { digest, settingsDigest, approved });
  const facts = { before: approved, after: { digest, settingsDigest } };
  return [{ what: "software-check-failed", ...facts, private: { reason: faultOf(found) } }];
}

export async function checkSoftware(runtime: Runtime, sender: Sender): Promise<SoftwareView | Refusal> {
  const software = await readSoftware(runtime);
  const failure = failedCheck(runtime, software);
  if (failure.length === 0) return software;
  return execute(runtime, {
    ...sender,
    plan: (unit) => note(unit, ...failure).then(() => software),
    answer: (_read, checked: SoftwareView) => checked,
  });
}
