import { Games } from "../domain/games/games.ts";
import type { Integrity } from "./core/checks/integrity.ts";
import type { Feature } from "./core/feature.ts";
import { type ServedGame, type Watchable, withoutGames } from "./core/game.ts";
import type { Route } from "./core/http/route.ts";
import type { Job } from "./core/job.ts";
import { archive } from "./features/archive/feature.ts";
import { audit } from "./features/audit/feature.ts";
import { cashier } from "./features/cashier/feature.ts";
import { casinos } from "./features/casinos/feature.ts";
import { deployment } from "./features/deployment/feature.ts";
import { exporting } from "./features/exports/feature.ts";
import { feed } from "./features/feed/feature.ts";
import { openPlatformWebhooks } from "./features/feed/index.ts";
import { freeRounds } from "./features/free-rounds/feature.ts";
import { log } from "./features/log/feature.ts";
import { openApiRoute } from "./features/openapi/index.ts";
import { play } from "./features/play/feature.ts";
import { protection } from "./features/protection/feature.ts";
import { push } from "./features/push/feature.ts";
import { reports } from "./features/reports/feature.ts";
import { rounds } from "./features/rounds/feature.ts";
import { significantEvents } from "./features/significant-events/feature.ts";
import { wallets } from "./features/wallets/feature.ts";
import { PROTOCOLS } from "./features/wallets/index.ts";

const FEATURES: readonly Feature[] = [
  deployment,
  play,
  cashier,
  rounds,
  protection,
  freeRounds,
  push,
  casinos(openPlatformWebhooks),
  wallets,
  log,
  reports,
  significantEvents,
  exporting,
  feed,
  archive,
  audit(loadIntegrity),
];

export const logConsumers = FEATURES.flatMap(({ onLogged }) => onLogged ?? []);

/** What the features add to `reconcile`, the standing audit and `after-restore`. */
export function loadIntegrity(): Promise<Integrity[]> {
  return Promise.all(FEATURES.flatMap((feature) => feature.integrity?.() ?? []));
}

/** All that the features and the games add up to. Lambda, `croupier serve` and the CDK construct each work from one. */
export interface System {
  games: Games;
  protocols: typeof PROTOCOLS;
  served: readonly ServedGame[];
  playRoutes: readonly Route[];
  backofficeRoutes: readonly Route[];
  watchable: readonly Watchable[];
  jobs: readonly Job[];
}

export function createSystem({ games: served }: { games: readonly ServedGame[] }): System {
  const games = new Games(served.map(({ rules }) => rules));
  const playRoutes = [
    ...FEATURES.flatMap((feature) => feature.playRoutes?.(games) ?? []),
    ...served.flatMap(({ player }) => player.map(withoutGames)),
  ];
  const backofficeRoutes = [
    ...served.flatMap(({ staff = [] }) => staff),
    ...FEATURES.flatMap((feature) => feature.backofficeRoutes?.(games) ?? []),
  ];
  return {
    games,
    protocols: PROTOCOLS,
    served,
    playRoutes,
    backofficeRoutes: [...backofficeRoutes, openApiRoute(games, [...playRoutes, ...backofficeRoutes])],
    watchable: served.flatMap(({ watchable }) => watchable ?? []),
    jobs: FEATURES.flatMap(({ jobs = [] }) => jobs),
  };
}
