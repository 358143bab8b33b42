export const LINK_SECONDS = 900;

/** S3, or the data folder. Keys are ours: letters, digits, `-`, `.` and `/`. */
export interface FileStore {
  /** Stores the whole content or nothing. */
  put(key: string, content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>, bytes: number): Promise<void>;
  get(key: string): Promise<Uint8Array>;
  remove(key: string): Promise<void>;
  /** The keys under a prefix that ends in `/`. */
  list(prefix: string): AsyncIterable<string>;
  /** A link that downloads the file, for `LINK_SECONDS`, with no other credential. */
  link(key: string, downloadName?: string): Promise<string>;
}

const TYPES: Readonly<Record<string, string>> = {
  csv: "text/csv; charset=utf-8",
  jsonl: "application/x-ndjson",
  json: "application/json",
};

export function downloadHeaders(key: string): { type: string; disposition: string } {
  const name = key.slice(key.lastIndexOf("/") + 1);
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
  return { type, disposition: `attachment; filename="${name}"` };
}
