import {
  type Fingerprint,
  faultOf,
  fingerprintOf,
  listingOf,
  packagePrograms,
  settingsText,
} from "../../functions/features/deployment/index.ts";
import { packageSourcesOf } from "../../functions/setup.ts";
import { withServer } from "../connections/server.ts";
import { failed } from "../exit.ts";
import { configOf } from "../local/served-config.ts";
import type { ServerOptions } from "../options.ts";
import { columns, print, write } from "../output/print.ts";

interface Options {
  config?: string;
  data: string;
  files?: boolean;
  settings?: boolean;
  json?: boolean;
}

const VERDICTS = {
  approved: "These are the approved ones.",
  unapproved: "These are NOT the approved ones.",
  "none-approved": "The config names no approved digests. Put these under approvedSoftware once a lab has passed them.",
};

function judge<Found extends Fingerprint>(json: boolean | undefined, found: Found): void {
  const { name, version, digest, settingsDigest, status } = found;
  const rows = [
    ["Software", `${name} ${version}`],
    ["digest", digest],
    ["settingsDigest", settingsDigest],
  ];
  print(json, found, () => [...columns(rows, () => false), VERDICTS[status]]);
  if (status === "unapproved") throw failed(`${faultOf(found)}.`);
}

export async function fingerprint(options: Options): Promise<void> {
  const config = configOf(options);
  if (options.settings) return write(settingsText(config));
  const programs = packagePrograms(packageSourcesOf(config));
  if (options.files) return write(listingOf(programs.files));
  judge(options.json, { ...fingerprintOf(programs, config), files: programs.files });
}

export async function checkServer(options: ServerOptions): Promise<void> {
  judge(options.json, await withServer(options, (staff) => staff.checkSoftware()));
}
