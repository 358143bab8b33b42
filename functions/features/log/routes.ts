import * as z from "zod";
import { parseTilePath } from "../../../domain/log/tiles.ts";
import { type Refusal, refuse, TRY_AGAIN } from "../../../domain/refusal.ts";
import type { Settings } from "../../core/config/config.ts";
import { NO_TOKEN } from "../../core/http/auth.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, raw, route, underTopic } from "../../core/http/route.ts";
import { logStorageOf, type Runtime } from "../../core/runtime.ts";
import { IMMUTABLE, TILE_TYPE, tileKey } from "../../store/log-files.ts";
import { type LogHead, readLogHead } from "./head.ts";
import { originOf } from "./signer.ts";
import { shownCheckpoint } from "./witnesses/record.ts";

const TEXT = "text/plain; charset=utf-8";
const NO_SUCH_TILE = refuse("not-found", "The log has no such tile. A partial one goes once the full one exists.");

const audience = ({ config }: Runtime): string => (config.publicLog ? "public" : "private");
const unlessPrivate = ({ config }: Runtime, caller: unknown): Refusal | null =>
  config.publicLog || caller ? null : NO_TOKEN;

/** A server that has just started for the first time may not have signed anything yet. */
async function headOf(runtime: Runtime): Promise<LogHead | undefined> {
  const { db, catchUp } = runtime;
  return (await readLogHead(db)) ?? catchUp?.().then(() => readLogHead(db));
}

/** After a restore, a data folder's tiles can differ from those that it once served. Only naming the origin tells them apart. */
async function mayCache(runtime: Runtime, origin: string | undefined): Promise<boolean> {
  if (!logStorageOf(runtime).restoredWithTables) return true;
  const head = await readLogHead(runtime.db);
  return head !== undefined && (origin === undefined ? head.keys.length === 1 : origin === originOf(head));
}

const keyRoute = route({
  method: "GET",
  path: "/v1/log/key",
  summary: "Read the log's verifier key, as text. Any former ones follow, one a line",
  media: "text",
  access: "public",
  answer: z.string(),
  async handle(_request, runtime) {
    const keys = (await headOf(runtime))?.keys.map(({ key }) => key);
    return keys
      ? raw({ body: keys.toReversed().join("\n"), type: TEXT, cacheControl: "public, max-age=2" })
      : TRY_AGAIN;
  },
});

const witnessesRoute = route({
  method: "GET",
  path: "/v1/log/witnesses",
  summary: "Read the verifier keys of the witnesses that are asked to cosign the log, as text, one a line",
  media: "text",
  access: "public",
  answer: z.string(),
  async handle(_request, { config: { witnesses = [] } }) {
    return raw({
      body: witnesses.map(({ key }) => `${key}\n`).join(""),
      type: TEXT,
      cacheControl: "public, max-age=2",
    });
  },
});

const contentRoutes = [
  route({
    method: "GET",
    path: "/v1/log/checkpoint",
    summary: "Read the log's signed checkpoint, as text. With witnesses, it is the latest that they have cosigned",
    media: "text",
    glossary: () => ({
      parameters: { "query latest": "Gives the very latest checkpoint, even if witnesses have yet to cosign it" },
    }),
    access: "public",
    query: z.object({ latest: z.literal("true").optional() }),
    answer: z.string(),
    async handle({ caller, query }, runtime) {
      const refusal = unlessPrivate(runtime, caller);
      const head = refusal ? undefined : await headOf(runtime);
      if (!head) return refusal ?? TRY_AGAIN;
      const body = runtime.config.witnesses?.length
        ? await shownCheckpoint(runtime, head, { latest: query.latest !== undefined })
        : head.checkpoint;
      return raw({ body, type: TEXT, cacheControl: `${audience(runtime)}, max-age=2` });
    },
  }),
  route({
    method: "GET",
    path: "/v1/log/tile/{path+}",
    summary:
      "Read a tile or an entry bundle, as bytes: `<level>/<number>[.p/<width>]` or `entries/<number>[.p/<width>]`",
    media: "bytes",
    glossary: () => ({
      parameters: {
        "/tile/{path}": "Its slashes must be sent as they are, and not as `%2F`",
        "query origin": "The checkpoint's first line. It lets a tile be cached after a restore",
      },
    }),
    access: "public",
    params: z.object({ path: z.string() }),
    query: z.object({ origin: z.string().optional() }),
    answer: z.string(),
    async handle({ caller, params, query }, runtime) {
      const [refusal, tile] = [unlessPrivate(runtime, caller), parseTilePath(`tile/${params.path}`)];
      const body = refusal || !tile ? undefined : await logStorageOf(runtime).files.get(tileKey(tile));
      if (!body) return refusal ?? NO_SUCH_TILE;
      const cacheControl = (await mayCache(runtime, query.origin)) ? `${audience(runtime)}, ${IMMUTABLE}` : "no-store";
      return raw({ body, type: TILE_TYPE, cacheControl });
    },
  }),
];

export const logRoutes: readonly Route[] = underTopic("The transparency log", [
  keyRoute,
  witnessesRoute,
  ...contentRoutes,
]);

/** A route as this config has it: with `publicLog: false`, the checkpoint and the tiles need a staff token. */
export const guarded = (each: Route, { publicLog }: Pick<Settings, "publicLog">): Route =>
  publicLog || !contentRoutes.some(({ path }) => path === each.path) ? each : { ...each, access: ROLES };
