import { once } from "node:events";

/** Writes to standard output no faster than its reader takes it. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(data)) await once(process.stdout, "drain");
}
