import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { StaffClient } from "../../../client/index.ts";
import type { Config } from "../../../functions/core/config/config.ts";
import { inPackage } from "../../../functions/core/package-root.ts";
import { sourceOf } from "../../../functions/core/settings.ts";
import { packagesOf, parseConfig, systemOf } from "../../../functions/setup.ts";
import { misused } from "../../exit.ts";
import { bind } from "../http-server.ts";
import { type Books, openBooks } from "./books.ts";
import { connectionOf, openCasino } from "./casino.ts";
import { CONNECTED, PROFILES, type Profile } from "./profiles.ts";
import { type Site, sendJson, siteOf } from "./site.ts";
import { softswiss } from "./softswiss/protocol.ts";

export interface DemoCasinos {
  url: string;
  /** The config that was given, with all that connects these casinos. */
  config: Config;
  open(croupierUrl: string): void;
  /** Does what staff would do for new casinos, once Croupier is up. */
  setUp(staff: StaffClient): Promise<void>;
  close(): Promise<void>;
}

interface WithBooks {
  profile: Profile;
  books: Books;
}

const TABLE_WAIT_SECONDS = 8;

const booksFile = (folder: string, { platform }: Profile): string => join(folder, `${platform}-casino.jsonl`);

/** The demo can be opened as 127.0.0.1 or as localhost. */
const originsOf = (url: string): string[] => [url, url.replace("127.0.0.1", "localhost")];

/** Adds the example, unless the config has a blackjack of its own. */
function packagesWithBlackjack(config: Config): Config["gamePackages"] {
  const hasOne = packagesOf(config).some(({ definition }) => definition.rules.id === "blackjack");
  return hasOne ? config.gamePackages : [...(config.gamePackages ?? []), inPackage("examples/blackjack")];
}

function connected(config: Config, url: string, casinos: readonly WithBooks[]): Config {
  const platforms = Object.fromEntries(
    casinos
      .filter(({ profile }) => !profile.isNew)
      .map(({ profile, books }) => [
        profile.platform,
        { ...connectionOf(profile, books, url), frameOrigins: originsOf(url), ...profile.settings },
      ]),
  );
  return parseConfig({
    ...config,
    gamePackages: packagesWithBlackjack(config),
    platforms: { ...config.platforms, ...platforms },
    retiredPlatforms: config.retiredPlatforms.filter((name) => !Object.hasOwn(platforms, name)),
    currencies: { JPY: {}, ...config.currencies },
  });
}

/**
 * For a start without `--demo-casino`. No config ever named the demo's platforms, so none should have to retire them.
 * Its blackjack is no longer offered, but stays loaded, so that a round which is still open can be finished.
 */
export function withoutDemoCasinos(folder: string, config: Config): Config {
  const left = CONNECTED.filter(
    (profile) => existsSync(booksFile(folder, profile)) && sourceOf(config, profile.platform) !== "config",
  );
  if (left.length === 0) return config;
  return parseConfig({
    ...config,
    retiredPlatforms: [...config.retiredPlatforms, ...left.map(({ platform }) => platform)],
    gamePackages: packagesWithBlackjack(config),
    games: config.games ?? systemOf(config).games.ids,
  });
}

/** Gives each casino a shared table of its own in each of its players' currencies, unless it has one open. */
async function openTables(staff: StaffClient): Promise<void> {
  for (const { platform, players, settings } of CONNECTED) {
    for (const { currency } of players) {
      const { items } = await staff.tables({ currency, status: "open" });
      if (items.some(({ platforms }) => platforms?.includes(platform))) continue;
      const name = settings.brand.name;
      await staff.openTable({ name, currency, platforms: [platform], waitSeconds: TABLE_WAIT_SECONDS });
    }
  }
}

/** No config can hold a secret. */
async function shareSecrets(staff: StaffClient, casinos: readonly WithBooks[]): Promise<void> {
  for (const { profile, books } of casinos.filter(({ profile }) => profile.protocol === softswiss)) {
    if ((await staff.platformConnection(profile.platform)).secretSetAt === null)
      await staff.setPlatformSecret(profile.platform, { secret: books.secret, reason: "A demo casino" });
  }
}

async function route(
  sites: ReadonlyMap<string, Site>,
  url: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<unknown> {
  const { origin, host } = request.headers;
  // No one signs in here, so no other site's page may press its buttons.
  if (!originsOf(url).includes(origin ?? `http://${host}`)) return sendJson(response, 403, { error: `Open ${url}.` });
  const { pathname } = new URL(request.url ?? "/", url);
  if (sites.has(pathname)) return response.writeHead(308, { location: `${pathname}/` }).end();
  const root = [...sites.keys()].findLast((path) => pathname.startsWith(`${path}/`)) ?? "";
  return sites.get(root)?.(pathname.slice(root.length), request, response);
}

/** Serves small casinos on loopback. They answer once `open` has told them where Croupier is. */
export async function startDemoCasinos(folder: string, port: number, config: Config): Promise<DemoCasinos> {
  const taken = CONNECTED.find(({ platform }) => Object.hasOwn(config.platforms, platform));
  if (taken) throw misused(`--demo-casino adds the platform "${taken.platform}", and the config has one of that name.`);
  const casinos = PROFILES.map((profile) => ({
    profile,
    books: openBooks(booksFile(folder, profile), profile.players),
  }));
  // Croupier's own server keeps the process alive. This one must not, if the start fails from here on.
  const server = createServer().unref();
  const url = await bind(server, "127.0.0.1", port, "--demo-casino");
  const served = connected(config, url, casinos);
  const games = systemOf(served).games.all.filter(({ id }) => served.games?.includes(id) ?? true);
  return {
    url,
    config: served,
    open(croupierUrl) {
      const sites = new Map(
        casinos.map(({ profile, books }) => {
          const croupier = `${croupierUrl}/v1/platforms/${profile.platform}`;
          const told = { croupier, games: games.map(({ id, name }) => ({ id, name })) };
          return [profile.path, siteOf(openCasino(profile, books, url, told))];
        }),
      );
      server.on("request", (request, response) =>
        route(sites, url, request, response).catch((error: Error) => sendJson(response, 400, { error: error.message })),
      );
    },
    async setUp(staff) {
      await shareSecrets(staff, casinos);
      await openTables(staff);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
