import * as z from "zod";
import type { ProtectionCommand } from "../../../domain/account/commands.ts";
import { viewProtection } from "../../../domain/account/protection-view.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { accountContext } from "../../core/commands/accounts.ts";
import { accountNow } from "../../core/commands/wrong-clock.ts";
import { days, limitFields, reason } from "../../core/http/account-fields.ts";
import { type Request, type Route, route, underTopic } from "../../core/http/route.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type ProtectedAnswer, protect, protectedAnswer, protectionAnswer, viewProtected } from "./protect.ts";
import { readRealityCheck } from "./reality-check.ts";

/** A player need not say why. */
const ownReason = reason.default("The player's own request");

function protectSelf(
  runtime: Runtime,
  { caller, idempotencyKey }: Request<"player">,
  command: ProtectionCommand,
): Promise<ProtectedAnswer | Refusal> {
  return protect(
    runtime,
    { actor: { kind: "player" }, idempotencyKey },
    caller,
    command,
    viewProtected(runtime, caller),
  );
}

export const playerRoutes: readonly Route[] = underTopic("Player protection", [
  route({
    method: "GET",
    path: "/v1/protection",
    summary: "Read the wallet's limits and exclusion, and the time and result of play since the last break",
    names: { answer: "ProtectionWithRealityCheck" },
    access: "player",
    answer: protectionAnswer,
    async handle({ caller }, runtime) {
      const now = await accountNow(runtime, caller.playerId);
      const at = runtime.now();
      return {
        protection: viewProtection(now, caller, accountContext(runtime, now, at)),
        realityCheck: await readRealityCheck(runtime, caller, now, at),
      };
    },
  }),
  route({
    method: "POST",
    path: "/v1/protection/setLimit",
    summary: "Set one of the wallet's limits: a stricter one at once, a looser one or none after 24 hours",
    names: { body: "SetLimitRequest", answer: "ProtectionAnswer" },
    refuses: ["platform-wallet"],
    access: "player",
    body: z.strictObject({ ...limitFields, reason: ownReason }),
    answer: protectedAnswer,
    handle: (request, runtime) => protectSelf(runtime, request, { type: "setLimit", setBy: "player", ...request.body }),
  }),
  route({
    method: "POST",
    path: "/v1/protection/exclude",
    summary: "Exclude oneself for some days, or for good. It cannot be shortened",
    names: { body: "ExcludeRequest" },
    access: "player",
    body: z.strictObject({ days, reason: ownReason }),
    answer: protectedAnswer,
    handle: (request, runtime) => protectSelf(runtime, request, { type: "exclude", ...request.body }),
  }),
]);
