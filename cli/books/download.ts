import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Export } from "../../client/index.ts";
import { whyUnanswered } from "../../functions/core/unanswered.ts";
import { failed } from "../exit.ts";
import { writeWhole } from "../whole-file.ts";
import { PLAIN_NAME } from "./verify-manifest.ts";

async function* checkedContent(url: string, sha256: string): AsyncGenerator<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the link answered ${response.status}`);
  const hash = createHash("sha256");
  for await (const chunk of response.body) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") !== sha256) throw new Error("what came has another SHA-256");
}

export async function download({ name, url, sha256 }: Export["files"][number], folder: string): Promise<void> {
  if (!PLAIN_NAME.test(name)) throw failed(`The server named a file ${JSON.stringify(name)}, as Croupier never does.`);
  await writeWhole(join(folder, name), checkedContent(url, sha256)).catch((error: Error) => {
    throw failed(`Cannot download ${name}: ${whyUnanswered(error)}.`);
  });
}
