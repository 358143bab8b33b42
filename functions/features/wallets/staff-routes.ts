import * as z from "zod";
import { type Delivery, owedFor } from "../../../domain/account/delivery.ts";
import { type Currency, currencySchema } from "../../../domain/money.ts";
import { netOwed } from "../../../domain/owed.ts";
import { reason } from "../../core/http/account-fields.ts";
import { listOf } from "../../core/http/lists.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { inScope, NO_SUCH_PLATFORM } from "../../core/http/scope.ts";
import { isSuspended, platformsOf, sourceOf } from "../../core/settings.ts";
import { byPlatform, checkSignsWithKeys, publicKeysAnswer } from "./fields.ts";
import { rotateKey } from "./keys.ts";
import { readQueue } from "./outbox.ts";
import { PROTOCOLS } from "./protocols.ts";
import { decideOn, findTransaction, listOfRound, listWaiting, transactionView, waitingQuery } from "./staff.ts";
import { countOf } from "./worker.ts";

const PLATFORM_PATH = "/v1/admin/platforms/{name}";
const command = { method: "POST", access: ["operator"], body: z.strictObject({ reason }) } as const;

const platformsAnswer = z.object({
  platforms: z.array(
    z.object({
      name: z.string(),
      protocol: z.string().nullable().meta({ description: "Null once it is retired" }),
      retired: z.boolean(),
      source: z.enum(["config", "api"]).meta({ description: "Where its settings are changed" }),
      suspended: z.boolean(),
      health: z
        .enum(["ok", "late", "stuck"])
        .meta({ description: "`late` while a transaction has been pending for a minute, `stuck` while one is stuck" }),
      pending: z.int(),
      stuck: z.int(),
      owed: z
        .array(z.object({ currency: currencySchema, amount: z.int() }))
        .meta({ description: "Wins and refunds that its wallet has yet to confirm, less voided wins to take back" }),
    }),
  ),
  protocols: z.array(z.string()).meta({ description: "Those that a platform can be given" }),
});
export type PlatformsAnswer = z.infer<typeof platformsAnswer>;

const LATE_MS = 60_000;

function healthOf(waiting: readonly Delivery[], now: number): "ok" | "late" | "stuck" {
  if (waiting.some(({ status }) => status === "stuck")) return "stuck";
  return waiting.some(({ status, createdAt }) => status === "pending" && now - createdAt > LATE_MS) ? "late" : "ok";
}

function owedByCurrency(waiting: readonly Delivery[]): { currency: Currency; amount: number }[] {
  const owed = waiting.flatMap((delivery) => owedFor(delivery) ?? []);
  return [...new Set(owed.map(({ currency }) => currency))]
    .sort()
    .map((currency) => ({ currency, amount: netOwed(owed.filter((each) => each.currency === currency)) }))
    .filter(({ amount }) => amount !== 0);
}

const transactionCommand = (action: "retry" | "resolve", summary: string): Route =>
  route({
    ...command,
    path: `${PLATFORM_PATH}/transactions/{id}/${action}`,
    ...(action === "retry" && { scoped: "by-platform" }),
    summary,
    names: { answer: "PlatformTransactionAnswer" },
    refuses: ["wrong-phase"],
    params: byPlatform.extend({ id: z.string() }),
    answer: z.object({ transaction: transactionView }),
    async handle(request, runtime) {
      const { name: platform, id } = request.params;
      return platformsOf(runtime).has(platform)
        ? decideOn(runtime, staffSender(request), { platform, id }, action, request.body.reason)
        : NO_SUCH_PLATFORM;
    },
  });

const keyCommand = (step: "publish" | "switch", summary: string): Route =>
  route({
    ...command,
    path: `${PLATFORM_PATH}/key/${step}`,
    summary,
    refuses: step === "switch" ? ["wrong-phase"] : [],
    params: byPlatform,
    answer: publicKeysAnswer,
    async handle(request, runtime) {
      const { name } = request.params;
      return (
        checkSignsWithKeys(runtime, name) ?? rotateKey(runtime, staffSender(request), name, step, request.body.reason)
      );
    },
  });

export const platformStaffRoutes: readonly Route[] = underTopic("Casinos", [
  route({
    method: "GET",
    path: "/v1/admin/platforms",
    summary: "List the platforms, with how many of their transactions are waiting",
    names: { answer: "PlatformList" },
    glossary: () => ({
      names: { PlatformListPlatform: "Platform" },
      parameters: {
        "/platforms/{name}": "The platform's name",
        "/transactions/{id}": "The transaction's id",
      },
    }),
    access: ROLES,
    scoped: "by-handler",
    answer: platformsAnswer,
    async handle({ caller }, runtime) {
      const own = [...platformsOf(runtime)].filter(([name]) => inScope(caller.scope, name));
      const queue = await readQueue(runtime.db);
      const platforms = own.map(([name, settings]) => {
        const protocol = settings?.protocol ?? null;
        const waiting = queue.filter(({ platform }) => platform === name);
        return {
          name,
          protocol,
          retired: protocol === null,
          source: sourceOf(runtime.config, name),
          suspended: isSuspended(runtime, name),
          health: healthOf(waiting, runtime.now()),
          pending: countOf(waiting, "pending"),
          stuck: countOf(waiting, "stuck"),
          owed: owedByCurrency(waiting),
        };
      });
      return { platforms, protocols: Object.keys(PROTOCOLS) };
    },
  }),
  route({
    method: "GET",
    path: `${PLATFORM_PATH}/transactions`,
    summary: "List the transactions that are pending or stuck, oldest first",
    names: { answer: "PlatformTransactionPage" },
    access: ROLES,
    scoped: "by-platform",
    params: byPlatform,
    query: waitingQuery,
    answer: listOf(transactionView),
    handle: async ({ params: { name }, query }, runtime) =>
      platformsOf(runtime).has(name) ? listWaiting(runtime, name, query) : NO_SUCH_PLATFORM,
  }),
  route({
    method: "GET",
    path: `${PLATFORM_PATH}/transactions/{id}`,
    summary: "Read one transaction, whether it is waiting or over",
    access: ROLES,
    scoped: "by-platform",
    params: byPlatform.extend({ id: z.string() }),
    answer: z.object({ transaction: transactionView }),
    handle: ({ params: { name, id } }, runtime) => findTransaction(runtime, [name], id),
  }),
  route({
    method: "GET",
    path: "/v1/admin/transactions/{id}",
    summary: "Find a transaction of any casino by its id, and with it its round",
    access: ROLES,
    scoped: "by-handler",
    params: z.object({ id: z.string() }),
    answer: z.object({ transaction: transactionView }),
    handle: ({ caller, params }, runtime) => findTransaction(runtime, caller.scope, params.id),
  }),
  route({
    method: "GET",
    path: "/v1/admin/rounds/{id}/transactions",
    summary: "List a round's transactions with casinos, oldest first, with the bets that failed",
    names: { answer: "RoundTransactions" },
    access: ROLES,
    scoped: "by-handler",
    params: z.object({ id: z.string() }),
    answer: z.object({ items: z.array(transactionView) }),
    handle: ({ caller, params }, runtime) => listOfRound(runtime, caller.scope, params.id),
  }),
  transactionCommand("retry", "Send a waiting win or rollback now"),
  transactionCommand("resolve", "Record that a transaction has been settled by hand, so that it is never sent"),
  keyCommand("publish", "Make our next signing key for this platform. Nothing is signed with it yet"),
  keyCommand("switch", "Sign with the published key from now on"),
]);
