import { lambdaDesk } from "../books/lambda-desk.ts";
import { type ApiHandler, createApi } from "../http/api.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { backofficeRoutes } from "./routes.ts";

export const handler: ApiHandler = createApi({ ...lambdaRuntime(), exportDesk: lambdaDesk() }, backofficeRoutes);
