import { stringify } from "csv-stringify/sync";
import { asciiJson } from "../../domain/ascii-json.ts";
import type { ExportFormat } from "../../domain/books/export-terms.ts";

export interface Format {
  head(columns: readonly string[]): string;
  lines(columns: readonly string[], rows: readonly Row[]): string;
}

/** What a spreadsheet would take for a formula, also behind apostrophes, so that dropping the first undoes the guard. */
const FORMULA = /^'*(\s*[-+=@＋－＝＠]|[\t\r\n])/;

function cellOf(value: unknown): unknown {
  if (typeof value === "boolean") return String(value);
  return typeof value === "string" && FORMULA.test(value) ? `'${value}` : value;
}

const csvOf = (records: unknown[][]): string =>
  stringify(records, { record_delimiter: "windows", quoted_match: /[\r\n\t;]/ });

export const FORMATS: Readonly<Record<ExportFormat, Format>> = {
  csv: {
    // Without the byte-order mark, Excel reads UTF-8 in the machine's old code page.
    head: (columns) => `\uFEFF${csvOf([[...columns]])}`,
    lines: (columns, rows) => csvOf(rows.map((row) => columns.map((name) => cellOf(row[name])))),
  },
  jsonl: {
    head: () => "",
    lines: (columns, rows) =>
      rows
        .map((row) => `${asciiJson(Object.fromEntries(columns.map((name) => [name, row[name] ?? null])))}\n`)
        .join(""),
  },
};

export type Row = Record<string, unknown>;
