import { createHash, createPublicKey, type KeyObject } from "node:crypto";
import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { beyondLimits } from "../../domain/audit/json-limits.ts";
import type { Check, Verification } from "../../domain/audit/verify.ts";
import { EXPORT_FORMATS, type ExportFile, type ExportFormat } from "../../domain/books/export-terms.ts";
import { isSigned, MANIFEST_TYPE, SIGNATURE_ALGORITHM } from "../../functions/core/manifest-format.ts";
import { decodeText } from "../../functions/core/text.ts";
import { misused } from "../exit.ts";

/** A name that cannot lead out of its folder. */
export const PLAIN_NAME = /^[\w-][\w.-]{0,200}$/;
const MAX_KEY_BYTES = 16_384;

const manifestSchema = z.object({
  version: z.literal(1),
  format: z.enum(EXPORT_FORMATS),
  final: z.boolean(),
  rows: z.int(),
  files: z
    .array(z.object({ name: z.string().regex(PLAIN_NAME), rows: z.int(), bytes: z.int(), sha256: z.string() }))
    .refine((files) => new Set(files.map(({ name }) => name)).size === files.length),
  algorithm: z.literal(SIGNATURE_ALGORITHM),
  publicKey: z.string(),
  signature: z.string(),
});

export const isManifest = (json: unknown): boolean => (json as { type?: unknown } | null)?.type === MANIFEST_TYPE;

/** Reads PEM, its base64 alone, or the API's answer that holds it. */
function parseKey(text: string): KeyObject | null {
  try {
    const pem: string = text.trim().startsWith("{") ? JSON.parse(text).publicKey : text;
    const der = Buffer.from(pem.replace(/-----[A-Z ]+-----|\\[rn]|["\s]/g, ""), "base64");
    const key = createPublicKey({ key: der, format: "der", type: "spki" });
    return key.asymmetricKeyType === "ed25519" ? key : null;
  } catch {
    return null;
  }
}

function givenKey(argument: string): KeyObject {
  const file = existsSync(argument) ? statSync(argument) : undefined;
  const readable = file?.isFile() && file.size <= MAX_KEY_BYTES;
  const key = parseKey(readable ? (decodeText(readFileSync(argument)) ?? "") : argument);
  if (key) return key;
  throw misused(
    "--key is neither an Ed25519 public key nor a file that holds one. /v1/admin/exports/public-key has it.",
  );
}

function checkSignature(json: unknown, ownKey: string, given: KeyObject | undefined): Check {
  const [name, own] = ["signature", parseKey(ownKey)];
  const key = given ?? own;
  if (key && isSigned(json as { signature: string }, key)) {
    const detail = given
      ? "The manifest was signed with the key that you gave."
      : "No --key was given. The manifest fits the key that it names itself, which does not show who signed it.";
    return { name, ok: true, detail };
  }
  const detail =
    given && own && !given.equals(own)
      ? "The manifest was not signed with the key that you gave."
      : "The manifest has been changed since it was signed.";
  return { name, ok: false, detail };
}

const [QUOTE, NEWLINE] = [0x22, 0x0a];

async function measure(path: string, format: ExportFormat): Promise<Omit<ExportFile, "name">> {
  // A pipe or a device would never end.
  if (!statSync(path).isFile()) throw new Error("not a file");
  const hash = createHash("sha256");
  let [lines, bytes, quoted] = [0, 0, false];
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    bytes += chunk.length;
    for (const byte of chunk) {
      if (byte === QUOTE && format === "csv") quoted = !quoted;
      else if (byte === NEWLINE && !quoted) lines++;
    }
  }
  return { rows: format === "csv" ? lines - 1 : lines, bytes, sha256: hash.digest("hex") };
}

async function checkFile(folder: string, format: ExportFormat, listed: ExportFile): Promise<Check> {
  const { name } = listed;
  const found = await measure(join(folder, name), format).catch(() => null);
  if (!found) return { name, ok: false, detail: `${name} is not beside the manifest, or cannot be read.` };
  const ok = found.sha256 === listed.sha256 && found.rows === listed.rows && found.bytes === listed.bytes;
  const size = ({ rows, bytes }: typeof found): string => `${rows} ${rows === 1 ? "row" : "rows"} in ${bytes} bytes`;
  const detail = ok
    ? `${size(found)}, with the SHA-256 that the manifest lists.`
    : `${name} is not the file that the manifest lists (${size(listed)}). It has ${size(found)} and the SHA-256 ${found.sha256}.`;
  return { name, ok, detail };
}

/** Checks a manifest's signature, and the files beside it. */
export async function verifyManifest(path: string, json: unknown, keyArgument?: string): Promise<Verification> {
  const given = keyArgument === undefined ? undefined : givenKey(keyArgument);
  const unfit = (detail: string): Verification => ({ ok: false, checks: [{ name: "manifest", ok: false, detail }] });
  const excess = beyondLimits(json);
  if (excess) return unfit(excess);
  const parsed = manifestSchema.safeParse(json);
  if (!parsed.success) {
    const fields = parsed.error.issues.slice(0, 5).map((issue) => issue.path.join("."));
    return unfit(`Missing or wrong: ${fields.join(", ")}.`);
  }
  const { publicKey, format, files, rows, final } = parsed.data;
  const signature = checkSignature(json, publicKey, given);
  const checks = [signature];
  // What an unsigned list says of the files is worth nothing, and hashing them can take minutes.
  if (!signature.ok) return { ok: false, checks };
  for (const file of files) checks.push(await checkFile(dirname(path), format, file));
  const listed = files.reduce((sum, file) => sum + file.rows, 0);
  const period = final ? "The period is final." : "The period was not final, so a later export may hold more.";
  checks.push({ name: "rows", ok: listed === rows, detail: `The files list ${listed} of ${rows}. ${period}` });
  return { ok: checks.every(({ ok }) => ok), checks };
}
