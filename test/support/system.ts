import { builtInSystem } from "../../functions/setup.ts";

export const system = builtInSystem;
export const { playRoutes, backofficeRoutes, watchable: WATCHABLE } = system;
