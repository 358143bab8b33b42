import { GAMES_NOT_LOADED } from "../core/game.ts";
import { type ApiHandler, createApi } from "../core/http/api.ts";
import { apiEdge } from "../core/lambda-edge.ts";
import { gameRoutesFor } from "../games/on-demand.ts";
import { bundledConfig, lambdaRuntime } from "../lambda-runtime.ts";

const config = bundledConfig();
// A game's own routes know their game, so they run without the system, which a cold start then need not load.
const runtime = lambdaRuntime(GAMES_NOT_LOADED, config);
const apis = new Map<string, ApiHandler>();

async function apiFor(routeKey: string): Promise<ApiHandler> {
  const own = await gameRoutesFor(routeKey, config.gamePackages);
  if (own) return createApi(runtime, own);
  const { games, playRoutes } = (await import("../lambda-system.ts")).lambdaSystem();
  return createApi({ ...runtime, games }, playRoutes);
}

export const handler = apiEdge(runtime.logger, async (event) => {
  const api = apis.get(event.routeKey) ?? (await apiFor(event.routeKey));
  apis.set(event.routeKey, api);
  return api(event);
});
