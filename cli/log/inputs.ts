import { createReadStream, existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Checkpoint, formatKey, parseCheckpoint, parseKeys } from "../../domain/log/checkpoint.ts";
import { BadPolicy, type Policy, parsePolicy } from "../../domain/log/policy.ts";
import { MAX_PROOF_LENGTH } from "../../domain/log/proof.ts";
import { decodeText, NOT_UTF8 } from "../../functions/core/text.ts";
import { misused } from "../exit.ts";

/** A checkpoint of the greatest length still fits as UTF-16. */
const MAX_BYTES = 2 * MAX_PROOF_LENGTH;

/** Reads one byte more than that, so that a huge file costs nothing. */
async function readText(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES })).catch((error: Error) => {
    throw misused(`Cannot read ${path}: ${error.message}.`);
  });
  if (bytes.length > MAX_BYTES) throw misused(`Cannot read ${path}: it is larger than ${MAX_BYTES / 1000} kB.`);
  const text = decodeText(bytes);
  if (text === null) throw misused(`Cannot read ${path}: ${NOT_UTF8}.`);
  return text;
}

/** `--key`: the text of `/v1/log/key`, or a file that holds it. */
async function verifierKeys(given: string): Promise<string> {
  const text = (!parseKeys(given) && existsSync(given) ? await readText(given) : given).trim();
  if (parseKeys(text)) return text;
  throw misused(
    "--key is not the log's verifier key, nor a file that holds it. /v1/log/key gives it, as <origin>+<8 digits>+<44 characters>.",
  );
}

export async function readPolicyFile(path: string): Promise<Policy> {
  try {
    return parsePolicy(await readText(path));
  } catch (error) {
    throw error instanceof BadPolicy ? misused(`${path} is not a witness policy: ${error.message}.`) : error;
  }
}

export interface TrustOptions {
  key?: string;
  policy?: string;
}

/** What `--key` and `--policy` say. The policy's logs stand in for a key that is not given. Undefined without either. */
export async function readTrust(options: TrustOptions): Promise<{ keys: string; policy?: Policy } | undefined> {
  const policy = options.policy === undefined ? undefined : await readPolicyFile(options.policy);
  const keys = options.key === undefined ? policy?.logs.map(formatKey).join("\n") : await verifierKeys(options.key);
  if (keys === "") throw misused(`${options.policy} names no log. Add a line \`log <key>\` to it, or give --key.`);
  return keys === undefined ? undefined : { keys, policy };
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
