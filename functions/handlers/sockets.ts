import { setting } from "../core/environment.ts";
import { edge } from "../core/lambda-edge.ts";
import { createSocketApi, type SocketEvent } from "../features/push/index.ts";
import { BUILT_IN } from "../games/built-in.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { gatewaySockets } from "../store/sockets.ts";
import { createSystem } from "../system.ts";

const system = createSystem({ games: BUILT_IN });
const runtime = lambdaRuntime(system.games);
const sockets = gatewaySockets({ endpoint: setting("SOCKET_CALLBACK_URL") });

export const handler = edge<SocketEvent, unknown>(runtime.logger).handler(
  createSocketApi(runtime, sockets, system.watchable),
);
