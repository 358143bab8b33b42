import * as z from "zod";
import type { Games } from "../../../domain/games/games.ts";
import { endpoint } from "./addresses.ts";
import { platformCurrencies } from "./currencies.ts";
import { webhooksConfig } from "./log.ts";
import { overridesOf } from "./overrides.ts";
import { playSettings } from "./play.ts";

/** A call and the database's share must fit into a request's budget. */
const MAX_TIMEOUT_SECONDS = 10;
const MAX_WEBHOOKS = 10;

/** What decides which settings there are. */
export interface Configurable {
  games: Games;
  /** The protocols that a casino's wallet may speak, by name, each with the settings that only it has. */
  protocols: Readonly<Record<string, { settings: z.ZodRawShape }>>;
}

/** What a platform has in any protocol: its wallet, and those settings in which it differs from the top level. */
const commonSettings = (games: Games) =>
  z.looseObject({
    protocol: z.string(),
    walletUrl: endpoint.describe("https, or http on loopback. Its query is sent with each call"),
    timeoutSeconds: z
      .number()
      .positive()
      .max(MAX_TIMEOUT_SECONDS)
      .default(5)
      .describe("How long to wait for the wallet"),
    ...overridesOf(playSettings(games)),
    currencies: platformCurrencies(games).exactOptional(),
    webhooks: webhooksConfig
      .refine((named) => Object.keys(named).length <= MAX_WEBHOOKS, `must be at most ${MAX_WEBHOOKS}`)
      .exactOptional(),
  });

type Common = ReturnType<typeof commonSettings>;
export type PlatformSettings = z.output<Common>;

export function platformConfig({ games, protocols }: Configurable): z.ZodType<PlatformSettings, z.input<Common>> {
  const { shape } = commonSettings(games);
  const choices = Object.entries(protocols).map(([name, { settings }]) =>
    z.strictObject({ ...shape, protocol: z.literal(name), ...settings }),
  );
  return z.discriminatedUnion("protocol", choices as [(typeof choices)[number]], {
    error: ({ code }) => (code === "invalid_union" ? `must be one of ${Object.keys(protocols).join(", ")}` : undefined),
  });
}

/** The addresses that the server calls for a platform, each after the path of its setting. */
export function addressesOf(settings: PlatformSettings): [string, string][] {
  const webhooks = Object.entries(settings.webhooks ?? {});
  return [
    ["walletUrl", settings.walletUrl],
    ...webhooks.map(([name, { url }]): [string, string] => [`webhooks.${name}.url`, url]),
  ];
}
