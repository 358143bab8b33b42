import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Export, ExportTerms, StaffClient } from "../../client/index.ts";
import { present } from "../../domain/invariant.ts";
import { MANIFEST_NAME } from "../../functions/core/manifest-format.ts";
import { whyUnanswered } from "../../functions/core/unanswered.ts";
import { withServer } from "../connections/server.ts";
import { failed, misused } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { counted } from "../output/format.ts";
import { print } from "../output/print.ts";
import { type ShowProgress, withProgress } from "../output/progress.ts";
import { writeWhole } from "../whole-file.ts";
import { PLAIN_NAME } from "./verify-manifest.ts";

type Options = ServerOptions & Omit<ExportTerms, "kind" | "playerId"> & { player?: string; out: string };

const POLL_MS = { first: 200, longest: 2000 };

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

async function download({ name, url, sha256 }: Export["files"][number], folder: string): Promise<void> {
  if (!PLAIN_NAME.test(name)) throw failed(`The server named a file ${JSON.stringify(name)}, as Croupier never does.`);
  await writeWhole(join(folder, name), checkedContent(url, sha256)).catch((error: Error) => {
    throw failed(`Cannot download ${name}: ${whyUnanswered(error)}.`);
  });
}

/** The job goes on at the server, so a few lost answers are no reason to give up on it. */
const ATTEMPTS = 5;

function prepare(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw misused(`Cannot write to ${folder}: ${(error as Error).message}`);
  }
}

/** A folder may hold several exports. The manifest of an earlier one is kept, under that export's id. */
function keepEarlierManifest(folder: string): string | null {
  const path = join(folder, MANIFEST_NAME);
  if (!existsSync(path)) return null;
  const id = /"id": "([a-z0-9-]{1,64})"/.exec(readFileSync(path, "utf8"))?.[1] ?? Date.now();
  const kept = join(folder, `manifest-${id}.json`);
  renameSync(path, kept);
  return kept;
}

async function awaitEnd(staff: StaffClient, id: string, show: ShowProgress): Promise<Export> {
  for (let pause = POLL_MS.first; ; pause = Math.min(1.2 * pause, POLL_MS.longest)) {
    const job = await staff.export(id);
    if (job.status === "failed") throw failed(`Export ${id} failed: ${job.reason}`);
    show(job.progress, job.status === "queued" ? "waiting for the exporter" : counted(job.rows, "row"));
    if (job.status === "done") return job;
    await setTimeout(pause);
  }
}

async function fetchExport(staff: StaffClient, terms: ExportTerms, out: string): Promise<Export> {
  prepare(out);
  const { id } = await staff.startExport(terms);
  const job = await withProgress(0, (show) => awaitEnd(staff, id, show));
  for (const [index, { name }] of job.files.entries()) {
    const kept = name === MANIFEST_NAME && keepEarlierManifest(out);
    if (kept) console.error(`The folder's earlier manifest is now ${kept}.`);
    // Read again each time, as a link can expire while the files before it download.
    await download(present((await staff.export(id)).files[index], name), out);
  }
  return job;
}

export async function exportBooks(kind: Export["kind"], options: Options): Promise<void> {
  const { from, to, format, currency, player: playerId, platform, reason, out, json } = options;
  if (kind === "player-data" && playerId === undefined) throw misused("Give --player.");
  if (kind !== "player-data" && (from === undefined || to === undefined)) throw misused("Give --from and --to.");
  const job = await withServer({ ...options, attempts: ATTEMPTS }, async (staff, currencies) => {
    const code = currency && (await currencies()).codeOf(currency);
    return fetchExport(staff, { kind, from, to, format, currency: code, playerId, platform, reason }, out);
  });
  const files = job.files.map(({ url: _url, ...file }) => ({ ...file, path: join(out, file.name) }));
  print(json, { ...job, files }, () => [
    `Exported ${counted(job.rows, "row")} of ${kind}${kind === "player-data" ? "" : `, ${from} to ${to}`}:`,
    ...files.map(({ path }) => `  ${path}`),
    ...(job.rows === 0 && currency === undefined ? ["Play money is left out unless you give --currency FUN."] : []),
    ...(job.final || kind === "player-data"
      ? []
      : ["The period reaches into a day that is not final, and the manifest says so."]),
  ]);
}
