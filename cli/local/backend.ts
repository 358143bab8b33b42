import { Logger } from "@aws-lambda-powertools/logger";
import { DEFAULT_LIMITS, MAX_SEATS } from "../../domain/holdem/rules.ts";
import { PLAY_MONEY } from "../../domain/money.ts";
import { backofficeRoutes } from "../../functions/backoffice/routes.ts";
import { insist } from "../../functions/commands/clock.ts";
import { openTable } from "../../functions/commands/tables.ts";
import type { Config } from "../../functions/config/config.ts";
import { createApi } from "../../functions/http/api.ts";
import { keyring } from "../../functions/keys/keyring.ts";
import { playRoutes } from "../../functions/play/routes.ts";
import { type Runtime, realWorld } from "../../functions/runtime.ts";
import { createTables } from "../../functions/store/create-tables.ts";
import type { Database } from "../../functions/store/database.ts";
import { sweep } from "../../functions/timekeeper/sweep.ts";
import type { LocalKeys } from "./data-folder.ts";
import { createGateway } from "./gateway.ts";
import type { Site } from "./http-server.ts";
import { servePage } from "./pages.ts";
import type { Job } from "./scheduler.ts";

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
const SWEEP_BUDGET_MS = 2000;

export function localRuntime({ db, config, keys, url, overrides }: Omit<BackendOptions, "folder">): Runtime {
  const [sealing, session] = [keyring(keys.sealing), keyring(keys.session)];
  return {
    ...realWorld,
    db,
    config: { ...config, guests: config.guests ?? true },
    logger: new Logger({ serviceName: "croupier" }),
    sealingKeys: async () => sealing,
    sessionKeys: async () => session,
    webUrl: url,
    ...overrides,
  };
}

async function openPlayMoneyTable(runtime: Runtime): Promise<void> {
  const { bettingSeconds, actionSeconds } = runtime.config;
  const terms = {
    name: "Play money",
    currency: PLAY_MONEY,
    seats: MAX_SEATS,
    limits: DEFAULT_LIMITS,
    clocks: { bettingSeconds, actionSeconds },
  } as const;
  insist(await openTable(runtime, { actor: { kind: "system" }, terms, tableId: "tfun" }));
}

/** Wires the functions that run on Lambda to their local stand-ins. */
export async function createBackend(options: BackendOptions): Promise<Backend> {
  const runtime = localRuntime(options);
  await createTables(runtime.db);
  await openPlayMoneyTable(runtime);
  const integrations = [playRoutes, backofficeRoutes].map((routes) => ({
    routes,
    handler: createApi(runtime, routes),
  }));
  return {
    runtime,
    gateway: createGateway(integrations, options.keys.staff),
    fileServers: [servePage],
    jobs: { timekeeper: () => sweep(runtime, SWEEP_BUDGET_MS) },
  };
}
