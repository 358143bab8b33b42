import { createApi } from "../core/http/api.ts";
import { apiEdge } from "../core/lambda-edge.ts";
import { s3ExportStorage } from "../features/exports/index.ts";
import { guarded } from "../features/log/index.ts";
import { BUILT_IN } from "../games/built-in.ts";
import { bundledGamePage, lambdaRuntime } from "../lambda-runtime.ts";
import { createSystem } from "../system.ts";

const system = createSystem({ games: BUILT_IN });
const runtime = { ...lambdaRuntime(system.games), exportStorage: s3ExportStorage(), gamePage: bundledGamePage };
const routes = system.backofficeRoutes.map((route) => guarded(route, runtime.config));

export const handler = apiEdge(runtime.logger, createApi(runtime, routes));
