import { Logger } from "@aws-lambda-powertools/logger";
import { parseConfig } from "./config/config.ts";
import { type Keyring, keyring } from "./keys/keyring.ts";
import { type Runtime, realWorld } from "./runtime.ts";
import { openDatabase } from "./store/database.ts";

/** A new key must not come into use sooner than this after it is stored. */
export const KEY_CACHE_MS = 300_000;

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The function's environment lacks ${name}`);
  return value;
}

export async function readSecret(secretId: string): Promise<string> {
  const { GetSecretValueCommand, SecretsManagerClient } = await import("@aws-sdk/client-secrets-manager");
  const client = new SecretsManagerClient({ requestHandler: { requestTimeout: 3000, throwOnRequestTimeout: true } });
  const { SecretString = "" } = await client.send(new GetSecretValueCommand({ SecretId: secretId }));
  return SecretString;
}

function cachedKeyring(variable: string): () => Promise<Keyring> {
  let cached: { keys: Keyring; until: number } | undefined;
  return async () => {
    if (!cached || Date.now() > cached.until) {
      cached = { keys: keyring(JSON.parse(await readSecret(setting(variable)))), until: Date.now() + KEY_CACHE_MS };
    }
    return cached.keys;
  };
}

export function lambdaRuntime(): Runtime {
  return {
    ...realWorld,
    db: openDatabase({ events: setting("EVENTS_TABLE"), state: setting("STATE_TABLE") }),
    config: parseConfig(JSON.parse(setting("CROUPIER_CONFIG"))),
    logger: new Logger({ serviceName: "croupier" }),
    sealingKeys: cachedKeyring("SEALING_SECRET"),
    sessionKeys: cachedKeyring("SESSION_SECRET"),
    webUrl: process.env.WEB_URL ?? "",
  };
}
