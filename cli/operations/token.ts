import { existsSync } from "node:fs";
import { shortName } from "../../functions/core/config/addresses.ts";
import { PLATFORM_ROLES, platformGroup, ROLES } from "../../functions/core/http/roles.ts";
import { misused } from "../exit.ts";
import { openDataFolder } from "../local/data-folder.ts";
import { signStaffToken } from "../local/staff-tokens.ts";
import { print } from "../output/print.ts";

interface TokenOptions {
  data: string;
  role?: readonly string[];
  platform?: readonly string[];
  subject: string;
  json?: boolean;
}

export async function printToken({ data, role, platform: platforms, subject, json }: TokenOptions): Promise<void> {
  const known: readonly string[] = platforms ? PLATFORM_ROLES : ROLES;
  const asked = role ?? known;
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const whose = platforms ? " of a platform's staff" : "";
    throw misused(`"${unknown}" is not a role${whose}. The roles are ${known.join(", ")}.`);
  }
  for (const name of platforms ?? []) {
    const { error } = shortName.safeParse(name);
    if (error) throw misused(`The platform "${name}" ${error.issues[0]?.message}.`);
  }
  const roles = platforms?.flatMap((name) => asked.map((each) => platformGroup(name, each))) ?? asked;
  if (!existsSync(data)) console.error(`Making the data folder ${data}. The token is good only for a server on it.`);
  const token = await signStaffToken(openDataFolder(data).staff, { subject, roles });
  print(json, { token, subject, roles }, () => [token]);
}
