import { parseCheckpoint } from "../../../../domain/log/checkpoint.ts";
import { judgeByPolicy, type Policy } from "../../../../domain/log/policy.ts";
import { BadTile, hashesIn } from "../../../../domain/log/tiles.ts";
import { isExtension } from "../../../../domain/log/tree.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { tilesIn } from "../../../store/log-files.ts";
import { readLogHead } from "../head.ts";
import { shownCheckpoint } from "./record.ts";

/** Whether the checkpoint that the public is shown meets a policy, and is of the same history as the `checked` one. */
export async function checkWitnessed(
  runtime: Runtime,
  policy: Policy,
  checked: string | null | undefined,
): Promise<{ ok: boolean; detail: string }> {
  const head = await readLogHead(runtime.db);
  const [shown, own] = [head && parseCheckpoint(await shownCheckpoint(runtime, head)), parseCheckpoint(checked ?? "")];
  if (!shown || !own) return { ok: false, detail: "there is no checkpoint to hold to the policy" };
  const [earlier, later] = shown.size < own.size ? [shown, own] : [own, shown];
  const hashes = hashesIn(tilesIn(logStorageOf(runtime).files), later.size);
  const isSameLog = await isExtension(hashes, earlier, later).catch((error: Error) => {
    if (error instanceof BadTile) return false;
    throw error;
  });
  const { ok, detail } = isSameLog
    ? await judgeByPolicy(shown, policy)
    : { ok: false, detail: "is not of the history that the tables hold" };
  return { ok, detail: `the published checkpoint of ${shown.size} entries ${detail}` };
}
