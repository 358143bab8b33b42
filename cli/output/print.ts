import { once } from "node:events";
import { escapeControls } from "../../client/staff/lines.ts";
import { asciiJson } from "../../domain/ascii-json.ts";

export { checkLines, paragraphs } from "../../client/staff/lines.ts";

/** Prints `result` for a program, or else the lines for a person. */
export function print(json: boolean | undefined, result: object, lines: () => readonly string[]): void {
  console.log(json ? asciiJson(result) : lines().map(escapeControls).join("\n"));
}

/** Writes to standard output no faster than its reader takes it. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(data)) await once(process.stdout, "drain");
}

/** Reading an answer as text drops the byte-order mark, which Excel needs. */
export const writeCsv = (text: string): Promise<void> => write(text.replace(/^\uFEFF?/, "\uFEFF"));

/** Lines up rows of text, with figures to the right. */
export function columns(rows: readonly string[][], isFigure = (column: number) => column > 0): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const cell = (text: string, column: number): string =>
    text[isFigure(column) ? "padStart" : "padEnd"](widths[column] ?? 0);
  return rows.map((row) => row.map(cell).join("  ").trimEnd());
}
