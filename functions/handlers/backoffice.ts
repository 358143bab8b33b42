import { createApi } from "../core/http/api.ts";
import { apiEdge } from "../core/lambda-edge.ts";
import { s3ExportStorage } from "../features/exports/index.ts";
import { guarded } from "../features/log/index.ts";
import { bundledGamePage, lambdaRuntime } from "../lambda-runtime.ts";
import { lambdaSystem } from "../lambda-system.ts";

const system = lambdaSystem();
const runtime = { ...lambdaRuntime(system.games), exportStorage: s3ExportStorage(), gamePage: bundledGamePage };
const routes = system.backofficeRoutes.map((route) => guarded(route, runtime.config));

export const handler = apiEdge(runtime.logger, createApi(runtime, routes));
