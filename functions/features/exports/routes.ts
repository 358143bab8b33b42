import * as z from "zod";
import { account } from "../../../domain/account/account.ts";
import { EXPORT_FORMATS, EXPORT_KINDS, type ExportTerms } from "../../../domain/books/export-terms.ts";
import { FIRST_DAY } from "../../../domain/books/periods.ts";
import { dayOf } from "../../../domain/calendar.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { isOurId } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import { shortName } from "../../core/config/addresses.ts";
import { playerId, reason } from "../../core/http/account-fields.ts";
import { day } from "../../core/http/day.ts";
import { byId } from "../../core/http/fields.ts";
import { listOf, pageFields } from "../../core/http/lists.ts";
import { BACKWARDS } from "../../core/http/period.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { inScope, NO_SUCH_PLAYER, type Scope } from "../../core/http/scope.ts";
import { SIGNATURE_ALGORITHM } from "../../core/manifest-format.ts";
import type { Runtime } from "../../core/runtime.ts";
import { readCommit } from "../../store/streams.ts";
import { platformAsked, platformOf, scopeAsked } from "../casinos/index.ts";
import { listExports } from "./list.ts";
import { publicKeyOf } from "./manifest.ts";
import { readExportJob } from "./records.ts";
import { exportSummary, exportView, requestExport, viewExport } from "./request.ts";
import { exportStorageOf } from "./storage.ts";

const publicKeyAnswer = z.object({
  algorithm: z.literal(SIGNATURE_ALGORITHM),
  publicKey: z.string().meta({ description: "PEM" }),
});
export type PublicKeyAnswer = z.infer<typeof publicKeyAnswer>;

const exportRequest = z.strictObject({
  kind: z.enum(EXPORT_KINDS),
  from: day.optional().meta({ description: "Needed for every kind but `player-data`, which takes no days" }),
  to: day.optional(),
  format: z.enum(EXPORT_FORMATS).optional().meta({ description: "By default `csv`, and for `player-data` `jsonl`" }),
  currency: currencySchema.optional(),
  playerId: playerId.optional(),
  platform: shortName.optional(),
  reason: reason.optional(),
});

type Asked = z.output<typeof exportRequest>;

function termsOf({ config, now }: Runtime, asked: Asked): ExportTerms | Refusal {
  const { kind, from, to, format, currency = null, playerId = null } = asked;
  if (kind === "player-data") {
    if (playerId === null) return refuseField("playerId", "must be given for `player-data`");
    const cut = (["from", "to", "currency", "platform"] as const).find((field) => asked[field] !== undefined);
    if (cut) return refuseField(cut, "cannot be given for `player-data`, which holds everything");
    return {
      kind,
      from: FIRST_DAY,
      to: dayOf(now(), config.reportTimeZone),
      format: format ?? "jsonl",
      currency,
      playerId,
    };
  }
  if (from === undefined || to === undefined) return refuseField(from ? "to" : "from", "must be a day, as 2026-03-29");
  return from > to ? BACKWARDS : { kind, from, to, format: format ?? "csv", currency, playerId };
}

/** The export of a mistyped id would be signed and empty, as if that player had done nothing. */
async function checkPlayerSeen({ db }: Runtime, id: string | undefined): Promise<Refusal | null> {
  if (id === undefined || (await readCommit(db, streamName(account, id), 1))) return null;
  return refuseField(
    "playerId",
    "has never been seen. Ids are case-sensitive, and a casino's player has the casino's name and a colon in front",
  );
}

/** The platform that an export is cut to. One that a casino's staff ask for is always cut to theirs. */
async function platformFor(
  runtime: Runtime,
  scope: Scope,
  { platform, playerId }: Asked,
): Promise<{ platform: string | undefined } | Refusal> {
  if (scope === null || playerId === undefined) return platformAsked(runtime, scope, platform);
  const players = await platformOf(runtime.db, playerId);
  const isOwn = players !== null && inScope(scope, players) && (platform ?? players) === players;
  return isOwn ? { platform: players } : NO_SUCH_PLAYER;
}

export const exportRoutes: readonly Route[] = underTopic("Reports and exports", [
  route({
    method: "POST",
    path: "/v1/admin/exports",
    summary: "Start an export. Play money is left out unless `currency` asks for it",
    names: { body: "ExportRequest" },
    glossary: () => ({
      names: {
        ExportSummaryFormat: "ExportFormat",
        ExportSummaryKind: "ExportKind",
        ExportSummaryStatus: "ExportStatus",
      },
      parameters: { "/exports/{id}": "The export's id" },
    }),
    refuses: ["not-found"],
    access: ["operator", "auditor"],
    scoped: "by-handler",
    body: exportRequest,
    answer: exportSummary,
    status: 202,
    async handle(request, runtime) {
      const { caller, body } = request;
      const cut = await platformFor(runtime, caller.scope, body);
      if (isRefusal(cut)) return cut;
      const terms = (await checkPlayerSeen(runtime, body.playerId)) ?? termsOf(runtime, body);
      if (isRefusal(terms)) return terms;
      return requestExport(runtime, staffSender(request), { ...terms, ...cut }, body.reason ?? null);
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/exports",
    summary: "List the exports, newest first",
    names: { answer: "ExportPage" },
    refuses: ["not-found"],
    access: ROLES,
    scoped: "by-handler",
    query: z.strictObject({ ...pageFields, platform: shortName.optional() }),
    answer: listOf(exportView),
    async handle({ caller, query }, runtime) {
      const asked = await scopeAsked(runtime, caller.scope, query.platform);
      return isRefusal(asked) ? asked : listExports(runtime, asked.scope, query);
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/exports/public-key",
    summary: "Read the public key that verifies the exports' manifests",
    names: { answer: "ExportKey" },
    access: ROLES,
    scoped: "same-for-all",
    answer: publicKeyAnswer,
    handle: async (_request, runtime): Promise<PublicKeyAnswer> => ({
      algorithm: SIGNATURE_ALGORITHM,
      publicKey: publicKeyOf(await exportStorageOf(runtime).secret()),
    }),
  }),
  route({
    method: "GET",
    path: "/v1/admin/exports/{id}",
    summary: "Read an export's progress and, once it is done, fresh links to its files",
    access: ROLES,
    scoped: "by-handler",
    params: byId,
    answer: exportView,
    async handle({ caller, params: { id } }, runtime) {
      const job = isOurId(id) ? await readExportJob(runtime.db, id) : undefined;
      if (job && inScope(caller.scope, job.platform)) return viewExport(runtime, job);
      return refuse("not-found", "There is no export with this id.");
    },
  }),
]);
