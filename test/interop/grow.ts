import { createHash } from "node:crypto";
import { readLogHead } from "../../functions/features/log/head.ts";
import { publish } from "../../functions/features/log/publish.ts";

/** Made-up entries, since play would take minutes to make as many. */
export async function growTo(backend, size) {
  const head = await readLogHead(backend.db);
  const entries = Array.from({ length: size - head.size }, (_, step) => {
    const [index, hash] = [
      head.size + step,
      createHash("sha256")
        .update(`${head.size + step}`)
        .digest("hex"),
    ];
    return { index, hash, stream: "account#made-up", version: index, previous: null, timeZone: "UTC" };
  });
  await publish(backend.runtime, head, entries, head.cursors);
}
