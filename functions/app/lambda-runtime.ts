import { readFileSync } from "node:fs";
import { Logger } from "@aws-lambda-powertools/logger";
import { openDatabase } from "../adapters/dynamodb/database.ts";
import { awsHome } from "../adapters/dynamodb/home.ts";
import type { Settings } from "./config/config.ts";
import { cachedKeyring } from "./keys/cached-keyring.ts";
import { stateSeal } from "./keys/state-seal.ts";
import { logOnAws } from "./log-on-aws.ts";
import { type Runtime, realWorld } from "./runtime.ts";

/** What the stack calls the config, which it puts beside each function's code. */
export const CONFIG_FILE = "config.json";

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment lacks ${name}`);
  return value;
}

export async function readSecret(secretId: string): Promise<string> {
  const { currentSecret } = await import("../adapters/secrets-manager.ts");
  return currentSecret(secretId);
}

/** The construct has checked it and filled in every default. Doing so again would cost a fifth of a cold start. */
const bundledConfig = (): Settings =>
  JSON.parse(process.env.CROUPIER_CONFIG ?? readFileSync(new URL(CONFIG_FILE, import.meta.url), "utf8"));

export function lambdaRuntime(config: Settings = bundledConfig()): Runtime {
  const logger = new Logger({ serviceName: "croupier" });
  const { STATE_SECRET: sealedBy } = process.env;
  const db = openDatabase({ events: setting("EVENTS_TABLE"), state: setting("STATE_TABLE") });
  return {
    ...realWorld,
    db: {
      ...db,
      home: awsHome(db),
      seal: sealedBy ? stateSeal(() => readSecret(sealedBy), logger) : undefined,
    },
    config,
    logger,
    log: logOnAws(setting, readSecret),
    socketUrl: process.env.SOCKET_URL,
    sealingKeys: cachedKeyring(() => readSecret(setting("SEALING_SECRET")), realWorld.now),
    sessionKeys: cachedKeyring(() => readSecret(setting("SESSION_SECRET")), realWorld.now),
    webUrl: process.env.WEB_URL ?? "",
  };
}
