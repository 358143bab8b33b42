import { existsSync } from "node:fs";
import { refreshRegistry } from "../../functions/core/registry.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { isStoreRejection, StoreUnavailable } from "../../functions/store/database.ts";
import { TablesRestored } from "../../functions/store/home.ts";
import { checkShards, ShardsChanged } from "../../functions/store/shards.ts";
import { logConsumers } from "../../functions/system.ts";
import { failed, misused } from "../exit.ts";
import { localRuntime } from "../local/backend.ts";
import { databasePath, hasKeys, newKeys, openDataFolder, runningServer } from "../local/data-folder.ts";
import { folderHome, restoredFolder } from "../local/folder-home.ts";
import { localDatabase } from "../local/local-database.ts";
import { configOf } from "../local/served-config.ts";
import { openStorage } from "../local/storage.ts";
import type { TableOptions } from "../options.ts";
import { deployedRuntime } from "./deployed-runtime.ts";

/** Standard output is the command's own. */
const logger: Runtime["logger"] = {
  debug() {},
  info() {},
  warn: (message) => console.error(message),
  error: (message) => console.error(message),
};

async function withLocalTables<T>(options: TableOptions, use: (runtime: Runtime) => Promise<T>): Promise<T> {
  const { data, dynamodbEndpoint } = options;
  const server = runningServer(data);
  const known = dynamodbEndpoint ?? server?.endpoint;
  if (known === undefined && !existsSync(databasePath(data)))
    throw misused(`${data} holds no Croupier data. Name its folder with --data.`);
  const config = configOf(options);
  // Tables at an endpoint can be read without their folder. Keys made up for them would find every cached state's MAC wrong.
  const isKeyless = known !== undefined && !hasKeys(data);
  const keys = isKeyless ? newKeys() : openDataFolder(data);
  const noKeys = (): Promise<never> =>
    Promise.reject(misused(`This needs the server's keys, and ${data} has none. Name its folder with --data.`));
  const storage = known === undefined ? await openStorage(data, undefined) : { endpoint: known, close: async () => {} };
  // A running server has checked the folder, and keeps changing its mark.
  const db = { ...localDatabase(storage.endpoint), home: server || isKeyless ? undefined : folderHome(data) };
  const overrides = { logger, ...(isKeyless && { db, sealingKeys: noKeys, sessionKeys: noKeys }) };
  try {
    return await use(localRuntime({ db, config, keys, folder: data, url: server?.url ?? "", overrides }));
  } finally {
    db.client.destroy();
    await storage.close();
  }
}

/** Works on the tables: beside the server that runs on the data folder, or else on an engine started for the purpose. */
export async function withTables<T>(options: TableOptions, use: (runtime: Runtime) => Promise<T>): Promise<T> {
  async function checked(runtime: Runtime): Promise<T> {
    await checkShards(runtime.db);
    await refreshRegistry(runtime);
    return use(runtime);
  }
  try {
    return await (options.aws
      ? checked({ ...(await deployedRuntime()), logger, logConsumers })
      : withLocalTables(options, checked));
  } catch (error) {
    if (error instanceof TablesRestored) throw options.aws ? failed(error.message) : restoredFolder(options.data);
    if (error instanceof ShardsChanged) throw misused(error.message);
    const unusable = error instanceof StoreUnavailable || isStoreRejection(error as Error);
    throw unusable ? misused(`Cannot use the tables: ${(error as Error).message}`) : error;
  }
}
