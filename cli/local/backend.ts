import { Logger } from "@aws-lambda-powertools/logger";
import type { Config } from "../../functions/core/config/config.ts";
import { checkFunctionNames } from "../../functions/core/config/function-names.ts";
import { createApi } from "../../functions/core/http/api.ts";
import type { Job } from "../../functions/core/job.ts";
import { keyring } from "../../functions/core/keys/keyring.ts";
import { stateMac } from "../../functions/core/keys/state-mac.ts";
import { type Runtime, realWorld } from "../../functions/core/runtime.ts";
import { guarded } from "../../functions/features/log/index.ts";
import { checkTimeZone, follower, TimeZoneChanged } from "../../functions/features/reports/index.ts";
import { fundingOf } from "../../functions/funding.ts";
import { packageSourcesOf, systemOf, webFilesOf } from "../../functions/setup.ts";
import { createTables } from "../../functions/store/create-tables.ts";
import type { Database } from "../../functions/store/database.ts";
import { ShardsChanged } from "../../functions/store/shards.ts";
import { logConsumers, type System } from "../../functions/system.ts";
import { misused } from "../exit.ts";
import type { LocalKeys } from "./data-folder.ts";
import { expiryJob } from "./expiry.ts";
import { exportFiles } from "./export-files.ts";
import { createGateway } from "./gateway.ts";
import type { Site } from "./http-server.ts";
import { localLog } from "./log-files.ts";
import { readGamePage, servePage } from "./pages.ts";
import { BUDGET_MS } from "./scheduler.ts";
import { SOCKET_PATH, socketGateway } from "./sockets.ts";

export interface BackendOptions {
  db: Database;
  config: Config;
  keys: LocalKeys;
  folder: string;
  url: string;
  /** Tests bring their own time, chance and logger. */
  overrides?: Partial<Runtime>;
}

export interface Backend extends Site {
  jobs: readonly Job[];
}

export function localRuntime(
  options: Omit<BackendOptions, "folder"> & { folder?: string },
  system = systemOf(options.config),
): Runtime {
  const { db, config, keys, url, folder, overrides } = options;
  const [sealing, session] = [keyring(keys.sealing), keyring(keys.session)];
  const logger = overrides?.logger ?? new Logger({ serviceName: "croupier" });
  return {
    ...realWorld,
    games: system.games,
    logConsumers,
    // The secret behind the exports' key never rotates, and so serves the cached states' MAC too.
    db: { ...db, stateMac: stateMac(keys.exports, logger) },
    config: { ...config, guests: config.guests ?? true },
    packageSources: packageSourcesOf(config),
    fundingOf,
    logger,
    sealingKeys: async () => sealing,
    sessionKeys: async () => session,
    webUrl: url,
    ...(folder !== undefined && { log: localLog(folder) }),
    ...overrides,
  };
}

/** Here a report may ask for the books to be brought up to date, so the follower takes the passes of both, in turn. */
function withFollower(job: Job, follow: () => Promise<void>): Job {
  if (job.name === "Projector") return { ...job, run: () => follow().then(() => null) };
  return job.name === "Sequencer" ? { ...job, run: async () => null } : job;
}

async function prepare(runtime: Runtime, config: Config, system: System): Promise<void> {
  checkFunctionNames(config, system.jobs);
  await createTables(runtime.db);
  await checkTimeZone(runtime);
  for (const job of system.jobs) await job.prepare?.(runtime);
}

/** Wires the functions that run on Lambda to their local stand-ins. */
export async function createBackend(options: BackendOptions): Promise<Backend> {
  const { folder, url, keys, config } = options;
  const system = systemOf(config);
  const base = localRuntime(options, system);
  const downloads = exportFiles({ folder, url, secret: keys.exports, now: () => runtime.now() });
  const exportStorage = { files: downloads.files, secret: async () => keys.exports };
  const books = follower(base, BUDGET_MS);
  const runtime: Runtime = { exportStorage, gamePage: readGamePage, onlyServer: true, catchUp: books.catchUp, ...base };
  const sockets = socketGateway(runtime, system.watchable);
  runtime.socketUrl = SOCKET_PATH;
  runtime.onCommits = (commits) => {
    books.hear(commits);
    sockets.onCommits(commits);
  };
  await prepare(runtime, config, system).catch((error: Error) => {
    throw error instanceof TimeZoneChanged || error instanceof ShardsChanged ? misused(error.message) : error;
  });
  for (const { openDemo } of system.served) await openDemo?.(runtime);
  const gameFiles = webFilesOf(config);
  const staffRoutes = system.backofficeRoutes.map((route) => guarded(route, runtime.config));
  const integrations = [system.playRoutes, staffRoutes].map((routes) => ({
    routes,
    handler: createApi(runtime, routes),
  }));
  return {
    runtime,
    gateway: createGateway(integrations, keys.staff),
    sockets,
    fileServers: [downloads.serve, (request, response) => servePage(request, response, runtime.config, gameFiles)],
    jobs: [...system.jobs.map((job) => withFollower(job, books)), expiryJob()],
  };
}
