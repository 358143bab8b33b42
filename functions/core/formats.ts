import { stringify } from "csv-stringify/sync";
import { asciiJson } from "../../domain/ascii-json.ts";
import type { ExportFormat } from "../../domain/books/export-terms.ts";

export interface Format {
  head(columns: readonly string[]): string;
  lines(columns: readonly string[], rows: readonly Row[]): string;
}

/** What a spreadsheet would take for a formula, also behind apostrophes, so that dropping the first undoes the guard. */
const FORMULA = /^'*(\s*[-+=@＋－＝＠]|[\t\r\n])/;

/** The columns that hold what a user typed. The days and times in the others are meant to be read as such. */
const TYPED_COLUMNS: ReadonlySet<string> = new Set(["playerId", "actorId", "reference", "reason", "subPartner"]);
/** What a spreadsheet would take for a number, a date or a truth value, and so rewrite: `007`, `1e5`, `3-4`, `mar1`. */
const VALUES = [
  /^[$€£(]?[.,]?\d[\d .,:/-]*(e[-+]?\d+|[%$€£)])?$/i,
  /^(jan|feb|mar|march|apr|april|may|june?|july?|aug|sept?|oct|nov|dec)[- ]?\d{1,4}$/i,
  /^(true|false)$/i,
];
/** Excel shows these as they were written. From twelve digits on, it rounds. */
const PLAIN_NUMBER = /^(0|[1-9]\d{0,10})$/;

function wouldBeRewritten(text: string): boolean {
  const bare = text.replace(/^'+/, "");
  return !PLAIN_NUMBER.test(bare) && VALUES.some((pattern) => pattern.test(bare.trim()));
}

function cellOf(column: string, value: unknown): unknown {
  if (typeof value === "boolean") return String(value);
  if (typeof value !== "string") return value;
  return FORMULA.test(value) || (TYPED_COLUMNS.has(column) && wouldBeRewritten(value)) ? `'${value}` : value;
}

const csvOf = (records: unknown[][]): string =>
  stringify(records, { record_delimiter: "windows", quoted_match: /[\r\n\t;]/ });

export const FORMATS: Readonly<Record<ExportFormat, Format>> = {
  csv: {
    // Without the byte-order mark, Excel reads UTF-8 in the machine's old code page.
    head: (columns) => `\uFEFF${csvOf([[...columns]])}`,
    lines: (columns, rows) => csvOf(rows.map((row) => columns.map((name) => cellOf(name, row[name])))),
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
