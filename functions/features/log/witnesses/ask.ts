// One call of C2SP's tlog-witness.
import { present } from "../../../../domain/invariant.ts";
import { KEY_TYPES, parseCheckpoint, parseKey, signatureLine, toBase64 } from "../../../../domain/log/checkpoint.ts";
import { cosignatureOf } from "../../../../domain/log/cosignature.ts";
import { MAX_PROOF_LENGTH } from "../../../../domain/log/proof.ts";
import { BadTile, hashesIn } from "../../../../domain/log/tiles.ts";
import { consistencyPath, type Hash, isSame, rootsAt } from "../../../../domain/log/tree.ts";
import type { Witness } from "../../../core/config/log.ts";
import { readAtMost } from "../../../core/read-at-most.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { whyUnanswered } from "../../../core/unanswered.ts";
import { tilesIn } from "../../../store/log-files.ts";
import type { Signed } from "./offers.ts";

const TIMEOUT_MS = 5000;

const HINTS: Record<number, string> = {
  403: ": it does not trust the log's key. Give it what /v1/log/key has",
  404: ": the URL is wrong, or it does not know the log. Give it the log's origin and key",
};

export type Failure = { kind: "failed"; message: string; fork: boolean };
export type Answer = { kind: "cosigned"; line: string } | { kind: "other-size"; size: number } | Failure;

export const failed = (message: string): Failure => ({ kind: "failed", message, fork: false });
export const forked = (why: string): Failure => ({ ...failed(`It has seen another history: ${why}`), fork: true });

/** A proof from damaged tiles would be refused just as a fork is, so it is never sent. */
async function proofFrom(runtime: Runtime, old: number, { size, checkpoint }: Signed): Promise<Hash[]> {
  if (old === 0 || old === size) return [];
  const hashes = hashesIn(tilesIn(logStorageOf(runtime).files), size);
  const [, root] = await rootsAt(hashes, old, size);
  if (!isSame(root, present(parseCheckpoint(checkpoint), "the checkpoint").root))
    throw new BadTile("The tiles do not give the checkpoint");
  return consistencyPath(hashes, old, size);
}

/** Its answer may have lines of other keys, which are dropped. */
async function cosignatureIn(lines: string, witness: Witness, { checkpoint }: Signed): Promise<Answer> {
  const key = present(parseKey(witness.key, KEY_TYPES.witness), "the witness's key");
  const note = parseCheckpoint(`${checkpoint}${lines.trimEnd()}\n`);
  const cosignature = note && checkpoint.startsWith(`${note.text}\n`) && (await cosignatureOf(note, key));
  if (cosignature) return { kind: "cosigned", line: signatureLine(key, cosignature) };
  return failed("It answered 200, without a cosignature that the key in the config verifies");
}

function sizeIn(text: string, old: number, offer: Signed): Answer {
  if (!/^\d{1,20}$/.test(text.trim())) return failed("It answered 409, without its size");
  const size = Number(text);
  // Some witnesses say this, and not 422, of another root at the same size.
  if (size === old && size === offer.size) return forked(`it has another root at size ${size}`);
  return { kind: "other-size", size };
}

function noAnswer(error: Error): string {
  if (error.name === "TimeoutError") return `It gave no answer in ${TIMEOUT_MS / 1000} seconds`;
  return error.name === "Error" ? error.message : `It gave no answer (${whyUnanswered(error)})`;
}

/** `old` is the size that the witness is believed to have, and is not above the offer's. */
export async function ask(runtime: Runtime, witness: Witness, old: number, offer: Signed): Promise<Answer> {
  let proof: Hash[];
  try {
    proof = await proofFrom(runtime, old, offer);
  } catch (error) {
    if (error instanceof BadTile) return failed(`It was not asked, since the log is damaged: ${error.message}`);
    throw error;
  }
  try {
    const response = await runtime.fetch(`${witness.url}/add-checkpoint`, {
      method: "POST",
      body: [`old ${old}`, ...proof.map(toBase64), "", offer.checkpoint].join("\n"),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { status } = response;
    const text = async (): Promise<string> => String(await readAtMost(response, MAX_PROOF_LENGTH));
    if (status === 200) return await cosignatureIn(await text(), witness, offer);
    if (status === 409) return sizeIn(await text(), old, offer);
    await response.body?.cancel().catch(() => {});
    if (status === 422) return forked(`the log of ${offer.size} entries does not extend its own of ${old}`);
    return failed(`It answered ${status}${HINTS[status] ?? ""}`);
  } catch (error) {
    return failed(noAnswer(error as Error));
  }
}
