import * as z from "zod";
import { account } from "../../domain/account/account.ts";
import { currencySchema, REAL_CURRENCIES } from "../../domain/money.ts";
import { switchView, viewSwitch } from "../../domain/protection/switches.ts";
import { playerProtectionView, viewPlayerProtection } from "../../domain/protection/view.ts";
import { GAME_IDS } from "../../domain/round.ts";
import { accountContext } from "../commands/accounts.ts";
import { byWallet, playerId, reason } from "../http/fields.ts";
import { ROLES, type Route, route } from "../http/route.ts";
import { protectedAnswer, statementAnswer, switchesAnswer, viewProtected } from "../protection/answers.ts";
import { protect, setSwitch } from "../protection/commands.ts";
import { days, limitFields } from "../protection/fields.ts";
import { currentSwitches } from "../protection/switch-cache.ts";
import { readStatement, statementQuery } from "../queries/statement.ts";
import { loadStream } from "../store/streams.ts";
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
    handle: ({ caller, params, body, retry }, runtime) =>
      setSwitch(runtime, { actor: caller, retry, command: { ...params, ...body, enabled: action === "enable" } }),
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
      return { games: GAME_IDS.map((game) => viewSwitch(switches, game)) };
    },
  }),
  gameSwitch("disable", "Stop a game's new rounds within seconds, while open ones finish"),
  gameSwitch("enable", "Let a disabled game start rounds again"),
  route({
    method: "GET",
    path: `${PLAYER_PATH}/protection`,
    summary: "Read a player's exclusion, and the limits of each wallet",
    access: ROLES,
    params: byPlayer,
    answer: playerProtectionView,
    async handle({ params }, runtime) {
      const { state, at } = await loadStream(runtime.db, account, params.playerId);
      return viewPlayerProtection(state, params.playerId, accountContext(runtime, Math.max(runtime.now(), at)));
    },
  }),
  route({
    method: "POST",
    path: `${PLAYER_PATH}/setLimit`,
    summary: "Set the operator's limit on a wallet: a stricter one at once, a looser one or none after 24 hours",
    access: ["operator"],
    params: byPlayer,
    body: z.strictObject({ currency: currencySchema, ...limitFields, reason }),
    answer: protectedAnswer,
    handle({ caller, params, body: { currency, ...limit }, retry }, runtime) {
      const wallet = { ...params, currency };
      const command = { type: "setLimit", setBy: "operator", ...limit } as const;
      return protect(runtime, { actor: caller, retry, wallet, command }, viewProtected(wallet));
    },
  }),
  route({
    method: "POST",
    path: `${PLAYER_PATH}/exclude`,
    summary: "Exclude a player from real money for some days, or for good. It cannot be shortened",
    access: ["operator"],
    params: byPlayer,
    body: z.strictObject({ days, reason }),
    answer: playerProtectionView,
    handle({ caller, params, body, retry }, runtime) {
      // Any real currency stands for them all.
      const wallet = { ...params, currency: REAL_CURRENCIES[0] };
      const order = { actor: caller, retry, wallet, command: { type: "exclude", ...body } } as const;
      return protect(runtime, order, (state, context) => viewPlayerProtection(state, params.playerId, context));
    },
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
