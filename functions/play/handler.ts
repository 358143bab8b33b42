import { type ApiHandler, createApi } from "../http/api.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { routesFor } from "./routes-for.ts";

export const handler: ApiHandler = createApi(lambdaRuntime(), routesFor);
