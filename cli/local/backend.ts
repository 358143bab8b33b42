import { Logger } from "@aws-lambda-powertools/logger";
import { BadConfig, type Config } from "../../functions/core/config/config.ts";
import { platformNames } from "../../functions/core/config/platform-names.ts";
import { createApi } from "../../functions/core/http/api.ts";
import { keyring } from "../../functions/core/keys/keyring.ts";
import { stateMac } from "../../functions/core/keys/state-seal.ts";
import { type Runtime, realWorld } from "../../functions/core/runtime.ts";
import { recordSettings, watchSystem } from "../../functions/features/deployment/index.ts";
import { runExports } from "../../functions/features/exports/index.ts";
import { guarded } from "../../functions/features/log/index.ts";
import { sweep } from "../../functions/features/play/index.ts";
import { checkTimeZone, follower, TimeZoneChanged, watchReturns } from "../../functions/features/reports/index.ts";
import { workOutbox } from "../../functions/features/wallets/index.ts";
import { BUILT_IN } from "../../functions/games/built-in.ts";
import { createTables } from "../../functions/store/create-tables.ts";
import type { Database } from "../../functions/store/database.ts";
import { ShardsChanged } from "../../functions/store/shards.ts";
import { createSystem } from "../../functions/system.ts";
import { misused } from "../exit.ts";
import type { LocalKeys } from "./data-folder.ts";
import { expiryJob } from "./expiry.ts";
import { exportFiles } from "./export-files.ts";
import { createGateway } from "./gateway.ts";
import type { Site } from "./http-server.ts";
import { localLog } from "./log-files.ts";
import { logJobs } from "./log-jobs.ts";
import { countWrites, resting } from "./pacing.ts";
import { servePage } from "./pages.ts";
import type { Job } from "./scheduler.ts";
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
  jobs: Record<string, Job>;
}

/** Short, so that Ctrl-C never waits long on a backlog. */
const BUDGET_MS = 2000;
const EXPORT_BUDGET_MS = 4000;
/** How long an idle server goes without looking for what other processes have written. */
const IDLE_MS = 5000;
const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

const system = createSystem({ games: BUILT_IN });

export function localRuntime(options: Omit<BackendOptions, "folder"> & { folder?: string }): Runtime {
  const { db, config, keys, url, folder, overrides } = options;
  const [sealing, session] = [keyring(keys.sealing), keyring(keys.session)];
  const logger = overrides?.logger ?? new Logger({ serviceName: "croupier" });
  return {
    ...realWorld,
    games: system.games,
    // The secret behind the exports' key never rotates, and so serves the seal too.
    db: { ...db, seal: stateMac(keys.exports, logger) },
    config: { ...config, guests: config.guests ?? true },
    logger,
    sealingKeys: async () => sealing,
    sessionKeys: async () => session,
    webUrl: url,
    ...(folder !== undefined && { log: localLog(folder) }),
    ...overrides,
  };
}

function booksJobs(runtime: Runtime, catchUp: Job, paced: boolean): Record<string, Job> {
  const exporter = (): Promise<unknown> => {
    const stopAt = performance.now() + EXPORT_BUDGET_MS;
    return runExports(runtime, () => performance.now() > stopAt);
  };
  const monitor = (): Promise<unknown> => catchUp().then(() => watchReturns(runtime));
  const heartbeat = (): Promise<unknown> => watchSystem(runtime, { onlyServer: true });
  if (!paced) return { projector: catchUp, exporter, monitor, heartbeat };
  const writes = countWrites(runtime.db);
  return {
    projector: resting(catchUp, IDLE_MS, writes),
    exporter: resting(exporter, IDLE_MS, writes),
    monitor: resting(monitor, HOUR_MS),
    heartbeat: resting(heartbeat, MINUTE_MS),
  };
}

/** One for each platform, so that a slow one holds up no other. A pass has time for at least one whole call. */
const outboxJobs = (runtime: Runtime): Record<string, Job> =>
  Object.fromEntries(
    platformNames(runtime.config).map((name) => [
      `outbox:${name}`,
      () => workOutbox(runtime, name, BUDGET_MS + 1000 * (runtime.config.platforms[name]?.timeoutSeconds ?? 0)),
    ]),
  );

/** Wires the functions that run on Lambda to their local stand-ins. */
export async function createBackend(options: BackendOptions): Promise<Backend> {
  const { folder, url, keys, overrides } = options;
  const base = localRuntime(options);
  const downloads = exportFiles({ folder, url, secret: keys.exports, now: () => runtime.now() });
  const exportStorage = { files: downloads.files, secret: async () => keys.exports };
  const books = follower(base, BUDGET_MS);
  const runtime: Runtime = { exportStorage, catchUp: books.catchUp, ...base };
  const sockets = socketGateway(runtime, system.watchable);
  runtime.socketUrl = SOCKET_PATH;
  runtime.onCommits = (commits) => {
    books.hear(commits);
    sockets.onCommits(commits);
  };
  await createTables(runtime.db);
  await checkTimeZone(runtime)
    .then(() => recordSettings(runtime))
    .catch((error: Error) => {
      throw [TimeZoneChanged, ShardsChanged, BadConfig].some((kind) => error instanceof kind)
        ? misused(error.message)
        : error;
    });
  for (const { openDemo } of system.served) await openDemo?.(runtime);
  const staffRoutes = system.backofficeRoutes.map((route) => guarded(route, runtime.config));
  const integrations = [system.playRoutes, staffRoutes].map((routes) => ({
    routes,
    handler: createApi(runtime, routes),
  }));
  return {
    runtime,
    gateway: createGateway(integrations, keys.staff),
    sockets,
    fileServers: [downloads.serve, (request, response) => servePage(request, response, runtime.config)],
    // Whoever brings a clock of their own also decides when a job has to run.
    jobs: {
      timekeeper: () => sweep(runtime, BUDGET_MS),
      expiry: expiryJob(runtime, overrides?.now ? 0 : HOUR_MS),
      ...outboxJobs(runtime),
      ...booksJobs(runtime, books, !overrides?.now),
      ...(await logJobs(runtime, !overrides?.now)),
    },
  };
}
