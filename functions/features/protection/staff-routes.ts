import * as z from "zod";
import { hasWallet } from "../../../domain/account/account.ts";
import {
  known,
  type PlayerProtectionView,
  playerProtectionView,
  viewPlayerProtection,
} from "../../../domain/account/protection-view.ts";
import { currencySchema } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { accountContext } from "../../core/commands/accounts.ts";
import { accountNow } from "../../core/commands/wrong-clock.ts";
import { days, limitFields, newPlayer, playerId, reason } from "../../core/http/account-fields.ts";
import { ROLES, type Role } from "../../core/http/roles.ts";
import { type Request, type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type ProtectionRequest, protect, protectedAnswer, viewProtected } from "./protect.ts";

const PLAYER_PATH = "/v1/admin/players/{playerId}";
const byPlayer = z.object({ playerId });

/** A command that concerns the whole player, whatever the wallet. */
function protectPlayer(
  runtime: Runtime,
  request: Request<readonly Role[], { playerId: string }>,
  command: ProtectionRequest,
): Promise<PlayerProtectionView | Refusal> {
  const { playerId } = request.params;
  // Any real currency stands for them all.
  return protect(runtime, staffSender(request), { playerId, currency: "EUR" }, command, (state, context) =>
    viewPlayerProtection(state, playerId, context),
  );
}

function suspension(type: "suspend" | "reinstate", summary: string): Route {
  return route({
    method: "POST",
    path: `${PLAYER_PATH}/${type}`,
    summary,
    names: { body: "SuspensionRequest" },
    access: ["operator"],
    scoped: "by-player",
    params: byPlayer,
    body: z.strictObject({ reason, newPlayer }),
    answer: playerProtectionView,
    handle: (request, runtime) => protectPlayer(runtime, request, { type, ...request.body }),
  });
}

export const staffRoutes: readonly Route[] = underTopic("Player protection", [
  suspension("suspend", "Stop a player's deposits and new bets, until they are reinstated"),
  suspension("reinstate", "End a suspension. An exclusion stays"),
  route({
    method: "GET",
    path: `${PLAYER_PATH}/protection`,
    summary: "Read a player's exclusion, and the limits of each wallet",
    access: ROLES,
    scoped: "by-player",
    params: byPlayer,
    answer: playerProtectionView,
    async handle({ params }, runtime) {
      const state = await accountNow(runtime, params.playerId);
      return viewPlayerProtection(state, params.playerId, accountContext(runtime, state, runtime.now()));
    },
  }),
  route({
    method: "POST",
    path: `${PLAYER_PATH}/setLimit`,
    summary: "Set the operator's limit on a wallet: a stricter one at once, a looser one or none after 24 hours",
    names: { body: "StaffSetLimitRequest", answer: "StaffProtectionAnswer" },
    refuses: ["platform-wallet"],
    access: ["operator"],
    scoped: "by-player",
    params: byPlayer,
    body: z.strictObject({ currency: currencySchema, ...limitFields, reason, newPlayer }),
    answer: protectedAnswer.extend({ known }),
    handle(request, runtime) {
      const { currency, ...limit } = request.body;
      const wallet = { ...request.params, currency };
      const command = { type: "setLimit", setBy: "operator", ...limit } as const;
      return protect(runtime, staffSender(request), wallet, command, async (state, context) => ({
        ...(await viewProtected(runtime, wallet)(state, context)),
        known: hasWallet(state),
      }));
    },
  }),
  route({
    method: "POST",
    path: `${PLAYER_PATH}/exclude`,
    summary: "Exclude a player from real money for some days, or for good. It cannot be shortened",
    names: { body: "StaffExcludeRequest" },
    access: ["operator"],
    scoped: "by-player",
    params: byPlayer,
    body: z.strictObject({ days, reason, newPlayer }),
    answer: playerProtectionView,
    handle: (request, runtime) => protectPlayer(runtime, request, { type: "exclude", ...request.body }),
  }),
]);
