import * as z from "zod";
import { hasWallet } from "../../../domain/account/account.ts";
import {
  known,
  type PlayerProtectionView,
  playerProtectionView,
  viewPlayerProtection,
} from "../../../domain/account/protection-view.ts";
import { GAME_IDS } from "../../../domain/games/all.ts";
import { playSwitchView, switchView, viewPlaySwitch, viewSwitch } from "../../../domain/games/switch-view.ts";
import { ALL_PLAY } from "../../../domain/games/switches.ts";
import { currencySchema } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { accountContext, accountNow } from "../../app/commands/accounts.ts";
import { type ProtectionRequest, protect, setSwitch } from "../../app/commands/protection.ts";
import { currentSwitches } from "../../app/commands/switch-cache.ts";
import { readStatement, statementQuery } from "../../app/queries/statement.ts";
import type { Runtime } from "../../app/runtime.ts";
import { byWallet, days, limitFields, newPlayer, playerId, reason } from "../account-fields.ts";
import { protectedAnswer, statementAnswer, switchesAnswer, viewProtected } from "../protection-answers.ts";
import { type Request, ROLES, type Role, type Route, route, staffSender } from "../route.ts";
import { WALLET_PATH } from "./cashier-routes.ts";

const PLAYER_PATH = "/v1/admin/players/{playerId}";
const byPlayer = z.object({ playerId });

function gameSwitch(action: "disable" | "enable", summary: string): Route {
  return route({
    method: "POST",
    path: `/v1/admin/games/{game}/${action}`,
    summary,
    access: ["operator"],
    params: z.object({ game: z.enum(GAME_IDS) }),
    body: z.strictObject({ reason }),
    answer: switchView,
    handle(request, runtime) {
      const { game } = request.params;
      return setSwitch(
        runtime,
        staffSender(request),
        { game, ...request.body, enabled: action === "enable" },
        (switches) => viewSwitch(switches, game),
      );
    },
  });
}

function playSwitch(action: "disable" | "enable", summary: string): Route {
  return route({
    method: "POST",
    path: `/v1/admin/play/${action}`,
    summary,
    access: ["operator"],
    body: z.strictObject({ reason }),
    answer: playSwitchView,
    handle: (request, runtime) =>
      setSwitch(
        runtime,
        staffSender(request),
        { game: ALL_PLAY, ...request.body, enabled: action === "enable" },
        viewPlaySwitch,
      ),
  });
}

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
    access: ["operator"],
    params: byPlayer,
    body: z.strictObject({ reason, newPlayer }),
    answer: playerProtectionView,
    handle: (request, runtime) => protectPlayer(runtime, request, { type, ...request.body }),
  });
}

export const protectionRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/admin/games",
    summary: "Read whether each game is enabled, since when and why",
    access: ROLES,
    answer: switchesAnswer,
    async handle(_request, runtime) {
      const switches = await currentSwitches(runtime);
      return { games: GAME_IDS.map((game) => viewSwitch(switches, game)), play: viewPlaySwitch(switches) };
    },
  }),
  gameSwitch("disable", "Stop a game's new rounds within seconds, while open ones finish"),
  gameSwitch("enable", "Let a disabled game start rounds again"),
  playSwitch("disable", "Stop every game's new rounds within seconds, while open ones finish"),
  playSwitch("enable", "Let play go on. A game that was disabled by itself stays so"),
  suspension("suspend", "Stop a player's deposits and new bets, until they are reinstated"),
  suspension("reinstate", "End a suspension. An exclusion stays"),
  route({
    method: "GET",
    path: `${PLAYER_PATH}/protection`,
    summary: "Read a player's exclusion, and the limits of each wallet",
    access: ROLES,
    params: byPlayer,
    answer: playerProtectionView,
    async handle({ params }, runtime) {
      return viewPlayerProtection(
        await accountNow(runtime, params.playerId),
        params.playerId,
        accountContext(runtime, runtime.now()),
      );
    },
  }),
  route({
    method: "POST",
    path: `${PLAYER_PATH}/setLimit`,
    summary: "Set the operator's limit on a wallet: a stricter one at once, a looser one or none after 24 hours",
    access: ["operator"],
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
    access: ["operator"],
    params: byPlayer,
    body: z.strictObject({ days, reason, newPlayer }),
    answer: playerProtectionView,
    handle: (request, runtime) => protectPlayer(runtime, request, { type: "exclude", ...request.body }),
  }),
  route({
    method: "GET",
    path: `${WALLET_PATH}/statement`,
    summary: "Sum up a wallet's deposits, withdrawals, stakes and wins over a period",
    access: ROLES,
    params: byWallet,
    query: statementQuery,
    answer: statementAnswer,
    handle: ({ params, query }, runtime) => readStatement(runtime, params, query),
  }),
];
