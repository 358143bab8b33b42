import * as z from "zod";
import { feedPage } from "../../../domain/feed/items.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { shortName } from "../../core/config/addresses.ts";
import { reason } from "../../core/http/account-fields.ts";
import { ROLES, type Role, scopeOf } from "../../core/http/roles.ts";
import { type Request, type Route, route, type StaffCaller, staffSender, underTopic } from "../../core/http/route.ts";
import { inScope } from "../../core/http/scope.ts";
import { scopeAsked } from "../casinos/index.ts";
import { readFeed } from "./read.ts";
import { endpointNames, endpointOf, keysOf, openWebhook } from "./webhooks/endpoints.ts";
import { secretText } from "./webhooks/post.ts";
import { changeWebhook, checkEndpoint, resume, rewind, rotate, skip } from "./webhooks/staff.ts";
import { viewWebhook, webhookView } from "./webhooks/view.ts";

const MAX_ITEMS = 1000;
const LIMITS = `must be a whole number from 1 to ${MAX_ITEMS}`;

const cursor = z.string().max(100);
const byName = z.object({ name: z.string() });
const change = { method: "POST", access: ["operator"], params: byName, answer: webhookView } as const;

/** Some receivers have their credential in the URL's path, so that is for the role that may read the secret too. */
const seesPath = (caller: StaffCaller, name: string): boolean =>
  inScope(scopeOf(caller, ["cashier"]), /^(.*):/.exec(name)?.[1]);

const termsOf = ({
  caller,
  params,
  body,
}: Request<readonly Role[], { name: string }, unknown, { reason: string }>) => ({
  name: params.name,
  reason: body.reason,
  showPath: seesPath(caller, params.name),
});

export const feedRoutes: readonly Route[] = underTopic("The feed and webhooks", [
  route({
    method: "GET",
    path: "/v1/admin/feed",
    summary: "Read all that has happened with real money, oldest first, from the cursor `after`",
    names: { answer: "FeedPage" },
    glossary: async () => (await import("./glossary.ts")).glossary,
    access: ROLES,
    scoped: "by-handler",
    query: z.strictObject({
      platform: shortName.optional(),
      after: cursor.optional(),
      limit: z.coerce.number(LIMITS).int(LIMITS).min(1, LIMITS).max(MAX_ITEMS, LIMITS).default(100),
    }),
    answer: feedPage,
    async handle({ caller, query: { platform, after, limit } }, runtime) {
      const asked = await scopeAsked(runtime, caller.scope, platform);
      return isRefusal(asked) ? asked : readFeed(runtime, { ...asked, after: after || undefined, limit });
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/webhooks",
    summary: "List the webhooks' endpoints, each with its lag and last error",
    names: { answer: "WebhookList" },
    access: ROLES,
    scoped: "by-handler",
    answer: z.object({ items: z.array(webhookView) }),
    async handle({ caller }, runtime) {
      const own = endpointNames(runtime).filter((name) => inScope(caller.scope, endpointOf(runtime, name)?.platform));
      const views = own.map(async (name) =>
        viewWebhook(runtime, await openWebhook(runtime, name), seesPath(caller, name)),
      );
      return { items: await Promise.all(views) };
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/webhooks/{name}/secret",
    summary: "Read the secret that signs an endpoint's deliveries",
    names: { answer: "WebhookSecret" },
    access: ["cashier"],
    scoped: "by-handler",
    params: byName,
    answer: z.object({ secret: z.string() }),
    async handle({ caller, params: { name } }, runtime) {
      const unknown = checkEndpoint(runtime, name, caller.scope);
      return unknown ?? { secret: secretText((await keysOf(runtime, await openWebhook(runtime, name)))[0]) };
    },
  }),
  route({
    ...change,
    path: "/v1/admin/webhooks/{name}/rewind",
    summary: "Send an endpoint its items again, from the feed's cursor `after` or else from when it was added",
    names: { body: "RewindRequest" },
    body: z.strictObject({ reason, after: cursor.optional() }),
    handle: (request, runtime) =>
      changeWebhook(runtime, staffSender(request), termsOf(request), rewind(request.body.after)),
  }),
  route({
    ...change,
    path: "/v1/admin/webhooks/{name}/skip",
    summary: "Give up on an item that an endpoint rejects",
    names: { body: "SkipRequest" },
    refuses: ["wrong-phase"],
    body: z.strictObject({ reason, itemId: z.string().max(100).optional() }),
    handle: (request, runtime) =>
      changeWebhook(runtime, staffSender(request), termsOf(request), skip(request.body.itemId)),
  }),
  route({
    ...change,
    path: "/v1/admin/webhooks/{name}/resume",
    summary: "Send to an endpoint again at once, also one that has answered 410",
    refuses: ["wrong-phase"],
    body: z.strictObject({ reason }),
    handle: (request, runtime) => changeWebhook(runtime, staffSender(request), termsOf(request), resume),
  }),
  route({
    ...change,
    path: "/v1/admin/webhooks/{name}/rotate",
    summary: "Give an endpoint a new secret. For a day, deliveries are signed with the old one too",
    refuses: ["wrong-phase"],
    body: z.strictObject({ reason }),
    handle: (request, runtime) => changeWebhook(runtime, staffSender(request), termsOf(request), rotate),
  }),
]);
