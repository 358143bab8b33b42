import { GAMES_NOT_LOADED } from "../core/game.ts";
import { type ApiHandler, createApi } from "../core/http/api.ts";
import { apiEdge } from "../core/lambda-edge.ts";
import { gameRoutesFor } from "../games/on-demand.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";

// A game's own routes know their game, so they run without the system, which a cold start then need not load.
const runtime = lambdaRuntime(GAMES_NOT_LOADED);
const apis = new Map<string, ApiHandler>();

async function apiFor(routeKey: string): Promise<ApiHandler> {
  const own = await gameRoutesFor(routeKey);
  if (own) return createApi(runtime, own);
  const [{ createSystem }, { BUILT_IN }] = await Promise.all([import("../system.ts"), import("../games/built-in.ts")]);
  const { games, playRoutes } = createSystem({ games: BUILT_IN });
  return createApi({ ...runtime, games }, playRoutes);
}

export const handler = apiEdge(runtime.logger, async (event) => {
  const api = apis.get(event.routeKey) ?? (await apiFor(event.routeKey));
  apis.set(event.routeKey, api);
  return api(event);
});
