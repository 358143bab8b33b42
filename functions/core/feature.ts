import type { Games } from "../../domain/games/games.ts";
import type { Integrity } from "./checks/integrity.ts";
import type { Route } from "./http/route.ts";
import type { Job } from "./job.ts";
import type { LogConsumer } from "./runtime.ts";

/** What a folder of features/ adds to the system. Its feature.ts exports this, and only system.ts imports that. */
export interface Feature {
  /** Those of the function that serves players. */
  playRoutes?(games: Games): readonly Route[];
  /** Those of the function that serves staff, casinos and the public. */
  backofficeRoutes?(games: Games): readonly Route[];
  jobs?: readonly Job[];
  /** Keeps records that follow the log. */
  onLogged?: LogConsumer;
  /** Its checks and repairs. They are loaded on demand, since no request needs them. */
  integrity?(): Promise<Integrity>;
}
