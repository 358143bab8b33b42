import { existsSync } from "node:fs";
import { ROLES, type Role } from "../../functions/core/http/route.ts";
import { misused } from "../exit.ts";
import { openDataFolder } from "../local/data-folder.ts";
import { signStaffToken } from "../local/staff-tokens.ts";
import { print } from "../output/print.ts";

interface TokenOptions {
  data: string;
  role?: readonly Role[];
  subject: string;
  json?: boolean;
}

export async function printToken({ data, role: roles = ROLES, subject, json }: TokenOptions): Promise<void> {
  const unknown = roles.find((name) => !ROLES.includes(name));
  if (unknown !== undefined) throw misused(`"${unknown}" is not a role. The roles are ${ROLES.join(", ")}.`);
  if (!existsSync(data)) console.error(`Making the data folder ${data}. The token is good only for a server on it.`);
  const token = await signStaffToken(openDataFolder(data).staff, { subject, roles });
  print(json, { token, subject, roles }, () => [token]);
}
