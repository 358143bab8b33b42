import type { Route } from "../core/http/route.ts";

/** Lets a cold start load only the game that it is asked about. A game that is not here loads with all the others. */
export async function gameRoutesFor(
  routeKey: string,
  packageIds: readonly string[] = [],
): Promise<readonly Route[] | undefined> {
  if (routeKey.includes(" /v1/deuces-wild/")) return (await import("./deuces-wild/routes.ts")).deucesWildRoutes;
  if (routeKey.includes(" /v1/holdem/")) return (await import("./holdem-bonus/routes.ts")).holdemRoutes;
  const id = packageIds.find((each) => routeKey.includes(` /v1/games/${each}/`));
  if (id) return (await import("./bundled.ts")).bundledGame(id).player;
}
