import { readFileSync } from "node:fs";
import { Logger } from "@aws-lambda-powertools/logger";
import type { Games } from "../domain/games/games.ts";
import type { Settings } from "./core/config/config.ts";
import { readSecret, setting } from "./core/environment.ts";
import { cachedKeyring } from "./core/keys/keyring.ts";
import { stateMac } from "./core/keys/state-mac.ts";
import { once } from "./core/once.ts";
import type { Resolve } from "./core/public-network.ts";
import { type Runtime, realWorld } from "./core/runtime.ts";
import { fundingOf } from "./funding.ts";
import { openDatabase } from "./store/database.ts";
import { awsHome } from "./store/home.ts";
import type { LogFiles, LogStorage } from "./store/log-files.ts";

/** What the stack calls the config, which it puts beside each function's code. */
export const CONFIG_FILE = "config.json";

/** Its `gamePackages` are the ids of their games. */
type DeployedSettings = Settings & { gamePackages?: string[] };

/** The construct has checked it and filled in every default. Doing so again would cost a fifth of a cold start. */
export const bundledConfig = (): DeployedSettings =>
  JSON.parse(readFileSync(new URL(CONFIG_FILE, import.meta.url), "utf8"));

/** The stack puts a copy of the game page beside the back office's code. */
export const GAME_PAGE_FILE = "game-page.html";
export const bundledGamePage = async (): Promise<string> =>
  readFileSync(new URL(GAME_PAGE_FILE, import.meta.url), "utf8");

const resolveHost: Resolve = async (host) => (await import("node:dns/promises")).lookup(host, { all: true });

/** The deployment's own webhooks and witnesses come from the config alone, and may be on its own network. */
function fetchOnAws({ webhooks, witnesses = [] }: Settings): Runtime["fetch"] {
  const trusted = new Set([
    ...Object.values(webhooks).map(({ url }) => url),
    ...witnesses.map(({ url }) => `${url}/add-checkpoint`),
  ]);
  return async (url, request) =>
    trusted.has(String(url))
      ? fetch(url, request)
      : (await import("./core/public-network.ts")).fetchPublic(resolveHost, new URL(String(url)), request);
}

export function lambdaRuntime(
  games: Games,
  config: Settings = bundledConfig(),
  read = readSecret,
): Runtime & { logger: Logger } {
  const logger = new Logger({ serviceName: "croupier" });
  const { STATE_SECRET: macSecret } = process.env;
  const db = openDatabase({ events: setting("EVENTS_TABLE"), state: setting("STATE_TABLE") });
  return {
    ...realWorld,
    fetch: fetchOnAws(config),
    resolveHost,
    db: {
      ...db,
      home: awsHome(db),
      stateMac: macSecret ? stateMac(() => read(macSecret), logger) : undefined,
    },
    games,
    config,
    fundingOf,
    logger,
    log: logOnAws(),
    socketUrl: process.env.SOCKET_URL,
    sealingKeys: cachedKeyring(() => read(setting("SEALING_SECRET")), realWorld.now),
    sessionKeys: cachedKeyring(() => read(setting("SESSION_SECRET")), realWorld.now),
    webUrl: process.env.WEB_URL ?? "",
  };
}

/** Nothing is loaded or read before its first use, so a function needs only the settings and permissions that it uses. */
function logOnAws(): LogStorage {
  const bucket = once<LogFiles>(async () =>
    (await import("./store/s3-log-files.ts")).s3LogFiles(setting("LOG_BUCKET")),
  );
  const archive = once(async () => (await import("./store/s3.ts")).lockedBucket(setting("ARCHIVE_BUCKET")));
  return {
    files: {
      get: async (key) => (await bucket()).get(key),
      create: async (key, bytes) => (await bucket()).create(key, bytes),
      removeFolder: async (key) => (await bucket()).removeFolder(key),
    },
    secret: once(() => readSecret(setting("LOG_SECRET"))),
    webhookSecret: once(() => readSecret(setting("WEBHOOK_SECRET"))),
    archive: async (key, bytes) => (await archive())(key, bytes),
    restoredWithTables: false,
  };
}
