// The standing audit. Nothing here damages what is stored, so any difference that it finds is a false alarm.
import { readProgress } from "../../functions/features/audit/progress.ts";
import { runAudit } from "../../functions/features/audit/standing.ts";
import { loadIntegrity } from "../../functions/system.ts";
import { onSchedule, runJob } from "./machinery.ts";

const features = await loadIntegrity();
/** The simulation has no archive. */
const PARTS = ["new-days", "books", "streams", "records", "log"];
const MAX_RUNS = 20;

const auditOnce = (world, budgetMs) => runJob(world, "auditor", (runtime) => runAudit(runtime, features, budgetMs));

/** In short turns, so that a lap is spread over play that goes on. */
export const keepAuditing = (world) => onSchedule(world, 15_000, () => auditOnce(world, 300));

/** A day on, every part is due, and must get to the end of a lap. */
export async function checkAuditEnds(world) {
  await world.fleet.leap(() => 27 * 3_600_000);
  const since = world.scheduler.now();
  for (let runs = 0; runs < MAX_RUNS && (await auditOnce(world, 60_000)); runs++);
  const progress = await runJob(world, "auditor", ({ db }) => readProgress(db));
  for (const part of PARTS) {
    const { current, last } = progress.get(part) ?? {};
    if (!(last?.finishedAt >= since))
      world.violation("audit", `${part} stands at ${JSON.stringify({ current, last })}`);
    else if (last.checked > 0) world.count(`audit: ${part} found right`);
  }
}
