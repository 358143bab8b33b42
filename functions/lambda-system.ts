import { BUILT_IN } from "./games/built-in.ts";
import { bundledGame } from "./games/bundled.ts";
import { bundledConfig } from "./lambda-runtime.ts";
import { createSystem, type System } from "./system.ts";

/** With the built-in games, and those of the deployment's packages. */
export function lambdaSystem(): System {
  const { gamePackages = [] } = bundledConfig();
  return createSystem({ games: [...BUILT_IN, ...gamePackages.map(bundledGame)] });
}
