import { createReadStream } from "node:fs";
import { decodeText, NOT_UTF8 } from "../../functions/core/text.ts";
import { misused } from "../exit.ts";

const MAX_MIB = 16;
/** A parsed value can take a hundred bytes of memory, so a limit on the file's size is not enough. */
const MAX_PIECES = 500_000;
const FOR_EXPORTS = "For an export, name the manifest.json beside its files";
const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder. For an export, name its manifest.json",
  EACCES: "permission is denied",
};

/** Stops at the limit, so that a huge file or an endless pipe costs no more than a large one. */
async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_MIB * 2 ** 20)
        throw new Error(`it is larger than ${MAX_MIB} MiB, which no evidence or manifest is`);
      chunks.push(chunk);
    }
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    throw misused(`Cannot read ${path}: ${REASONS[error.code ?? ""] ?? error.message}.`);
  }
  return Buffer.concat(chunks);
}

function hasTooManyPieces(text: string): boolean {
  let pieces = 0;
  for (const _ of text.matchAll(/[[{,]/g)) if (++pieces > MAX_PIECES) return true;
  return false;
}

export async function readJsonFile(path: string): Promise<unknown> {
  if (/\.(csv|jsonl)$/i.test(path)) throw misused(`${path} cannot be checked by itself. ${FOR_EXPORTS}.`);
  const text = decodeText(await readBytes(path));
  if (text === null) throw misused(`Cannot read ${path}: ${NOT_UTF8}, or get the file again.`);
  if (text.trim() === "") throw misused(`${path} is empty.`);
  if (!/^\s*[[{]/.test(text)) throw misused(`${path} is not valid JSON of a kind that can be checked. ${FOR_EXPORTS}.`);
  if (hasTooManyPieces(text)) throw misused(`${path} holds far more values than any evidence or manifest does.`);
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    // The parser's own message quotes the file, whatever is in it.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` (line ${text.slice(0, Number(position)).split("\n").length})` : "";
    throw misused(`${path} is not valid JSON${where}. It may be cut short or of another kind: get the file again.`);
  }
}
