export const percent = (fraction: number, digits = 6): string => `${(100 * fraction).toFixed(digits)}%`;
export const grouped = (count: number): string => count.toLocaleString("en-US", { maximumFractionDigits: 0 });
export const signed = (value: number): string => (value < 0 ? "" : "+") + value.toFixed(6);

/** Lines up rows of text, the first column to the left and the others to the right. */
export function columns(rows: readonly (readonly string[])[]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const cell = (text: string, column: number): string =>
    column ? text.padStart(width(column)) : text.padEnd(width(0));
  return rows.map((row) => row.map(cell).join("  ").trimEnd()).join("\n");
}

/** Prints `result` for a program, or else the paragraphs for a person. */
export function print(json: boolean | undefined, result: object, paragraphs: readonly string[]): void {
  console.log(json ? JSON.stringify(result) : paragraphs.join("\n\n"));
}
