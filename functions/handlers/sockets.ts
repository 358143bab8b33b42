import { setting } from "../core/environment.ts";
import { edge } from "../core/lambda-edge.ts";
import { createSocketApi, type SocketEvent } from "../features/push/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { lambdaSystem } from "../lambda-system.ts";
import { gatewaySockets } from "../store/sockets.ts";

const system = lambdaSystem();
const runtime = lambdaRuntime(system.games);
const sockets = gatewaySockets({ endpoint: setting("SOCKET_CALLBACK_URL") });

export const handler = edge<SocketEvent, unknown>(runtime.logger).handler(
  createSocketApi(runtime, sockets, system.watchable),
);
