import { asciiJson } from "../../domain/ascii-json.ts";

export function download(name: string, url: string): void {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

export function saveText(name: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  download(name, url);
  // A browser may read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export const saveJson = (name: string, value: unknown): void => saveText(name, asciiJson(value, 2));

/** Without the mark at the start, a spreadsheet takes UTF-8 for a local code page. */
export const saveCsv = (name: string, text: string): void => saveText(name, `\uFEFF${text}`);
