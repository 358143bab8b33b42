import * as z from "zod";
import { eventsOf } from "../../../domain/commit.ts";
import { type PlatformState, platformAggregate, platformChange } from "../../../domain/platform.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { isoTime } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import { type Page, pageOf } from "../../core/http/lists.ts";
import { registryOf } from "../../core/registry.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type PlatformSettings, platformsOf, sourceOf } from "../../core/settings.ts";
import { collect } from "../../store/database.ts";
import { readCommits } from "../../store/streams.ts";
import { protocolNamed, publicKeysAnswer, publicKeysOf } from "../wallets/index.ts";

export const settingsField = z
  .record(z.string(), z.unknown())
  .meta({ description: "What the config would have under `platforms.{name}`" });

export const platformAnswer = z.object({
  platform: z.object({
    name: z.string(),
    settings: settingsField.nullable().meta({ description: "Null once it is retired" }),
    version: z.int().meta({ description: "How many times `configure` has changed the settings" }),
    source: z.enum(["config", "api"]).meta({ description: "Where its settings are changed" }),
    suspended: z.boolean(),
  }),
});
export type PlatformAnswer = z.infer<typeof platformAnswer>;

export function platformAnswerOf(runtime: Runtime, name: string, state: PlatformState): PlatformAnswer {
  const { version, suspended } = state;
  const source = sourceOf(runtime.config, name);
  const settings =
    source === "config" ? (platformsOf(runtime).get(name) ?? null) : JSON.parse(state.settings ?? "null");
  return { platform: { name, settings, version, source, suspended } };
}

/** For a casino's own staff, since the path or query of an address that we call is often a credential. */
export const withOriginsOnly = (answer: PlatformAnswer): PlatformAnswer =>
  JSON.parse(JSON.stringify(answer), (name, value) =>
    (name === "url" || name === "walletUrl") && URL.canParse(value) ? new URL(value).origin : value,
  );

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])).nullable();

export const changeView = z.object({
  at: z.iso.datetime(),
  by: z.string().nullable().meta({ description: "The member of staff" }),
  type: z.enum(["platform-configured", "platform-suspended", "platform-resumed", "platform-secret-set"]),
  reason: z.string(),
  before: values.meta({ description: "The values that changed, by their paths. Keys and addresses show as digests" }),
  after: values,
});
export type ChangeView = z.infer<typeof changeView>;

export function listChanges(
  runtime: Runtime,
  name: string,
  { limit, cursor }: { limit: number; cursor?: string | undefined },
): Promise<Page<ChangeView> | Refusal> {
  const stream = streamName(platformAggregate, name);
  return pageOf<ChangeView, number>(runtime, [stream], cursor, async (to) => {
    const commits = await collect(readCommits(runtime.db, stream, { to, newestFirst: true, pageSize: limit }), limit);
    const items = commits.flatMap((commit) =>
      eventsOf(platformAggregate, commit).map((event) => ({
        at: isoTime(commit.at),
        by: commit.private.actorId ?? null,
        ...platformChange(event),
      })),
    );
    const oldest = commits.at(-1)?.version ?? 1;
    return { items, next: oldest > 1 ? oldest - 1 : null };
  });
}

export const connectionAnswer = publicKeysAnswer.partial().extend({
  protocol: z.string(),
  baseUrl: z.string().meta({ description: "What the casino enters as our address" }),
  calls: z.array(z.string()).meta({ description: "The address of each call that it can make" }),
  gameOrigin: z.string().meta({ description: "What its own pages must allow in a frame" }),
  secretSetAt: z.iso.datetime().nullable().meta({ description: "When its shared secret was last set" }),
});
export type ConnectionAnswer = z.infer<typeof connectionAnswer>;

/** What a casino needs from us in order to connect. */
export async function connectionOf(
  runtime: Runtime,
  name: string,
  { protocol }: PlatformSettings,
): Promise<ConnectionAnswer> {
  const baseUrl = `${runtime.webUrl}/v1/platforms/${name}`;
  const secret = registryOf(runtime).get(name)?.state.secret;
  const { calls, signature } = protocolNamed(protocol);
  return {
    protocol,
    baseUrl,
    calls: calls.map(({ path }) => baseUrl + path),
    gameOrigin: runtime.webUrl,
    secretSetAt: secret ? isoTime(secret.setAt) : null,
    ...(signature.madeWith === "keys" && (await publicKeysOf(runtime, name))),
  };
}
