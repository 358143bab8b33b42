import * as z from "zod";
import { platformAggregate } from "../../../domain/platform.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { shortName } from "../../core/config/addresses.ts";
import { reason } from "../../core/http/account-fields.ts";
import { listOf, pageFields } from "../../core/http/lists.ts";
import { PLATFORM_ROLES, ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { NO_SUCH_PLATFORM } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { loadStream } from "../../store/streams.ts";
import { launchUrl, openGuest } from "../cashier/index.ts";
import { byPlatform, isPlatform } from "../wallets/index.ts";
import { exists, setSecret, setSuspended } from "./change.ts";
import { configure } from "./configure.ts";
import {
  changeView,
  connectionAnswer,
  connectionOf,
  listChanges,
  platformAnswer,
  platformAnswerOf,
  settingsField,
  withOriginsOnly,
} from "./view.ts";
import { checkTerms, runWalletCheck, walletCheckAnswer } from "./wallet-check/on-request.ts";

const PATH = "/v1/admin/platforms/{name}";
const SECRET = "must be 8 to 512 characters";

const byName = z.object({ name: shortName });
const change = { method: "POST", access: ["platform-manager"], params: byName, answer: platformAnswer } as const;

const suspension = (action: "suspend" | "resume", summary: string): Route =>
  route({
    ...change,
    path: `${PATH}/${action}`,
    summary,
    body: z.strictObject({ reason }),
    handle: (request, runtime) =>
      setSuspended(runtime, staffSender(request), request.params.name, {
        ...request.body,
        suspended: action === "suspend",
      }),
  });

/** What other features do once a platform has its new settings. It also follows a repeat of the request. */
export type OnConfigured = (runtime: Runtime, platform: string) => Promise<unknown>;

export const registryRoutes = (onConfigured: OnConfigured): Route[] =>
  underTopic("Casinos", [
    route({
      method: "GET",
      path: PATH,
      summary: "Read a platform's settings",
      names: { answer: "PlatformAnswer" },
      glossary: () => ({ names: { PlatformAnswerPlatform: "PlatformDetail" } }),
      access: ["platform-manager"],
      scoped: "by-platform",
      platformAccess: PLATFORM_ROLES,
      params: byName,
      answer: platformAnswer,
      async handle({ caller, params: { name } }, runtime) {
        const { state } = await loadStream(runtime.db, platformAggregate, name);
        if (!exists(runtime, name, state)) return NO_SUCH_PLATFORM;
        const answer = platformAnswerOf(runtime, name, state);
        return caller.scope === null ? answer : withOriginsOnly(answer);
      },
    }),
    route({
      ...change,
      path: `${PATH}/configure`,
      summary: "Make a platform, or replace its settings",
      names: { body: "PlatformConfiguration" },
      refuses: ["set-in-config", "settings-changed"],
      body: z.strictObject({
        settings: settingsField,
        reason,
        version: z.int().min(0).optional().meta({ description: "The version that was read, or 0 for a new platform" }),
      }),
      async handle(request, runtime) {
        const { name } = request.params;
        const answer = await configure(runtime, staffSender(request), name, request.body);
        if (!isRefusal(answer)) await onConfigured(runtime, name);
        return answer;
      },
    }),
    suspension("suspend", "Refuse a platform's launches and new rounds. Open rounds finish, and what is owed is sent"),
    suspension("resume", "Lift a platform's suspension"),
    route({
      ...change,
      path: `${PATH}/secret`,
      summary: "Set the secret that a platform shares with us. The one before still verifies for a day",
      names: { body: "PlatformSecret" },
      body: z.strictObject({ secret: z.string().trim().min(8, SECRET).max(512, SECRET), reason }),
      handle: (request, runtime) => setSecret(runtime, staffSender(request), request.params.name, request.body),
    }),
    route({
      method: "GET",
      path: `${PATH}/changes`,
      summary: "List the changes that staff have made to a platform, newest first",
      names: { answer: "PlatformChangePage" },
      access: ROLES,
      scoped: "by-platform",
      params: byPlatform,
      query: z.strictObject(pageFields),
      answer: listOf(changeView),
      handle: async ({ params: { name }, query }, runtime) =>
        platformsOf(runtime).has(name) ? listChanges(runtime, name, query) : NO_SUCH_PLATFORM,
    }),
    route({
      method: "GET",
      path: `${PATH}/connection`,
      summary: "Read what a casino needs in order to connect: our addresses and our key",
      names: { answer: "PlatformConnection" },
      access: ROLES,
      scoped: "by-platform",
      params: byPlatform,
      answer: connectionAnswer,
      async handle({ params: { name } }, runtime) {
        const settings = platformsOf(runtime).get(name);
        return settings ? connectionOf(runtime, name, settings) : NO_SUCH_PLATFORM;
      },
    }),
    route({
      ...change,
      path: `${PATH}/preview`,
      summary: "Get a link to the game page with this platform's brand and games, to be played with play money",
      names: { answer: "PlatformPreview" },
      body: z.strictObject({}),
      answer: z.object({ url: z.string() }),
      async handle({ params: { name } }, runtime) {
        const guest = isPlatform(runtime, name) ? await openGuest(runtime, name) : NO_SUCH_PLATFORM;
        return isRefusal(guest) ? guest : { url: launchUrl(runtime, guest.token, {}, name) };
      },
    }),
    route({
      ...change,
      path: `${PATH}/check`,
      summary: "Play the protocol's cases against a test player's wallet, and leave the balance as it was",
      names: { body: "WalletCheckTerms", answer: "WalletCheck" },
      body: checkTerms,
      answer: walletCheckAnswer,
      handle: async ({ caller, params: { name }, body }, runtime) =>
        isPlatform(runtime, name) ? runWalletCheck(runtime, caller, name, body) : NO_SUCH_PLATFORM,
    }),
  ]);
