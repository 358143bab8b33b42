import * as z from "zod";
import type { Games } from "../../../domain/games/games.ts";
import { endpoint } from "./addresses.ts";
import { platformCurrencies } from "./currencies.ts";
import { webhooksConfig } from "./log.ts";
import { overridesOf } from "./overrides.ts";
import { playSettings } from "./play.ts";
import { publicKeys } from "./public-keys.ts";

/** A call and the database's share must fit into a request's budget. */
const MAX_TIMEOUT_SECONDS = 10;
const MAX_WEBHOOKS = 10;

/** What decides which settings there are. */
export interface Configurable {
  games: Games;
  /** The names of the protocols that a casino's wallet may speak. */
  protocols: readonly string[];
}

/** A platform's connection, and those settings in which it differs from the top level. */
export const platformConfig = ({ games, protocols }: Configurable) =>
  z.strictObject({
    protocol: z.enum(protocols),
    operatorId: z.union([z.string().trim().min(1), z.int()], "must be a string or a number").transform(String),
    walletUrl: endpoint,
    publicKey: publicKeys,
    timeoutSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(5),
    ...overridesOf(playSettings(games)),
    currencies: platformCurrencies(games).exactOptional(),
    webhooks: webhooksConfig
      .refine((named) => Object.keys(named).length <= MAX_WEBHOOKS, `must be at most ${MAX_WEBHOOKS}`)
      .exactOptional(),
  });

export type PlatformSettings = z.output<ReturnType<typeof platformConfig>>;

/** The addresses that the server calls for a platform, each after the path of its setting. */
export function addressesOf(settings: PlatformSettings): [string, string][] {
  const webhooks = Object.entries(settings.webhooks ?? {});
  return [
    ["walletUrl", settings.walletUrl],
    ...webhooks.map(([name, { url }]): [string, string] => [`webhooks.${name}.url`, url]),
  ];
}
