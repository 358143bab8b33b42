import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { asciiJson } from "../../domain/ascii-json.ts";
import { withServer } from "../connections/server.ts";
import { misused } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { print } from "../output/print.ts";

/** An earlier copy may be the only proof of what the record said then, so it is never overwritten. */
async function writeNew(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: "wx" });
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    if (error.code !== "EEXIST" || error.syscall !== "open") throw misused(`Cannot write ${file}: ${error.message}`);
    const same = (await readFile(file, "utf8").catch(() => null)) === text;
    if (!same) throw misused(`${file} exists and holds something else. Name a new file with --out.`);
  }
}

export async function saveEvidence(
  roundId: string,
  options: ServerOptions & { out?: string; player?: string },
): Promise<void> {
  const { out: file = `${roundId}.json`, player } = options;
  const evidence = await withServer(options, (staff) => staff.evidence(roundId, { playerId: player }));
  const text = asciiJson(evidence, 2);
  if (file === "-") return console.log(text);
  await writeNew(file, `${text}\n`);
  print(options.json, { file, roundId, hash: evidence.round.hash }, () => [
    `Saved ${file}, ${player === undefined ? "which names every player" : `the copy for ${player}`}. Check it with \`croupier verify\`.`,
  ]);
}
