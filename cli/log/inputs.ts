import { createReadStream, existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Checkpoint, parseCheckpoint, parseKeys } from "../../domain/log/checkpoint.ts";
import { MAX_PROOF_LENGTH } from "../../domain/log/proof.ts";
import { decodeText, NOT_UTF8 } from "../../functions/core/text.ts";
import { misused } from "../exit.ts";

/** Reads one byte more than any key or checkpoint has, so that a huge file costs nothing. */
async function readText(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: 2 * MAX_PROOF_LENGTH })).catch((error: Error) => {
    throw misused(`Cannot read ${path}: ${error.message}.`);
  });
  const text = decodeText(bytes);
  if (text === null) throw misused(`Cannot read ${path}: ${NOT_UTF8}.`);
  return text;
}

/** `--key`: the text of `/v1/log/key`, or a file that holds it. */
export async function verifierKeys(given: string): Promise<string> {
  const text = (!parseKeys(given) && existsSync(given) ? await readText(given) : given).trim();
  if (parseKeys(text)) return text;
  throw misused(
    "--key is not the log's verifier key, nor a file that holds it. /v1/log/key gives it, as <origin>+<8 digits>+<44 characters>.",
  );
}

/** Editors and mail programs change the ends of lines, which are part of what is signed. */
export async function readCheckpointFile(path: string): Promise<Checkpoint> {
  const lines = (await readText(path)).trim().split(/\r\n?|\n/);
  const checkpoint = parseCheckpoint(`${lines.map((line) => line.trimEnd()).join("\n")}\n`);
  if (checkpoint) return checkpoint;
  throw misused(
    `${path} is not a checkpoint as /v1/log/checkpoint gives one: three lines, an empty one, and a signature after an em dash, in UTF-8.`,
  );
}
