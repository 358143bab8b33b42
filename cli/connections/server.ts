import { CroupierError, listGames, type StaffClient, staffClient } from "../../client/index.ts";
import { ROLES } from "../../functions/core/http/roles.ts";
import { type Exit, failed, misused } from "../exit.ts";
import { openDataFolder, runningServer } from "../local/data-folder.ts";
import { signStaffToken } from "../local/staff-tokens.ts";
import type { ServerOptions } from "../options.ts";
import { type Currencies, currenciesOf } from "./currencies.ts";

const TIMEOUT_MS = 35_000;

function explain({ status, facts, cause }: CroupierError, url: string): Exit {
  if (cause instanceof Error) return failed(`No answer from ${url}: ${((cause.cause ?? cause) as Error).message}`);
  const notOurs = `${url} answered ${status}, and not as Croupier does.`;
  return (status === 400 ? misused : failed)(facts.detail ? `${facts.detail} (${facts.code})` : notOurs);
}

/** Calls a server's staff routes. A refusal ends the command with its detail. */
export async function withServer<T>(
  { url: givenUrl, token: givenToken, data, attempts = 1 }: ServerOptions & { attempts?: number },
  use: (staff: StaffClient, currencies: () => Promise<Currencies>) => Promise<T>,
): Promise<T> {
  const local = runningServer(data)?.url;
  const url = givenUrl ?? local;
  if (url === undefined)
    throw misused(`No server is running on ${data}. Start one with \`croupier serve\`, or give --url and --token.`);
  // A local token goes to its own server only.
  const isLocal = url.replace("//localhost", "//127.0.0.1") === local?.replace("//localhost", "//127.0.0.1");
  if (givenToken === undefined && !isLocal) throw misused(`${url} is not the server on ${data}, so give --token too.`);
  // A token is often copied from a request's header.
  const token =
    givenToken?.replace(/^\s*(authorization:\s*)?bearer\s/i, "").trim() ??
    (await signStaffToken(openDataFolder(data).staff, { subject: "local", roles: ROLES }));
  if (/[^ -~]/.test(token)) throw failed("The token has a character that no token has. Copy it again.");
  const connection = { url, attempts, timeoutMs: TIMEOUT_MS };
  const currencies = async (): Promise<Currencies> => currenciesOf((await listGames(connection)).decimals);
  return use(staffClient({ ...connection, token }), currencies).catch((error) => {
    throw error instanceof CroupierError ? explain(error, url) : error;
  });
}
