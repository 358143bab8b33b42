import type { Commit } from "../../../domain/commit.ts";
import { formatProof } from "../../../domain/log/proof.ts";
import { hashesIn } from "../../../domain/log/tiles.ts";
import { inclusionPath } from "../../../domain/log/tree.ts";
import type { Runtime } from "../../core/runtime.ts";
import { tilesIn } from "../../store/log-files.ts";
import { entriesBack } from "./entries.ts";
import { readLogHead } from "./head.ts";
import { readLogged } from "./logged-streams.ts";
import { mostCosigned } from "./witnesses/record.ts";

/** The proof that a commit is in the log, or null until it is. It reads up to three items, and up to two tiles of each level. */
export async function proofOf(
  { db, log, config }: Runtime,
  { stream, hash }: Pick<Commit, "stream" | "hash">,
): Promise<string | null> {
  const last = (await readLogged(db, [stream])).get(stream);
  const head = last && (await readLogHead(db));
  if (!log || !head || last.index >= head.size) return null;
  for await (const entry of entriesBack(log.files, head.size, last.index)) {
    if (entry.hash !== hash) continue;
    const { size, checkpoint } = config.witnesses?.length ? await mostCosigned(db, head, entry.index) : head;
    const path = await inclusionPath(hashesIn(tilesIn(log.files), size), entry.index, size);
    return formatProof(entry.index, path, checkpoint);
  }
  return null;
}
