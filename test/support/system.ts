import { systemOf } from "../../functions/setup.ts";

export const system = systemOf({});
export const { playRoutes, backofficeRoutes, watchable: WATCHABLE } = system;
