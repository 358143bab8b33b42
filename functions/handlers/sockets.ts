import { lambdaRuntime, setting } from "../core/lambda-runtime.ts";
import { createSocketApi, type SocketHandler } from "../features/push/index.ts";
import { BUILT_IN } from "../games/built-in.ts";
import { gatewaySockets } from "../store/sockets.ts";
import { createSystem } from "../system.ts";

const system = createSystem({ games: BUILT_IN });
const sockets = gatewaySockets({ endpoint: setting("SOCKET_CALLBACK_URL") });

export const handler: SocketHandler = createSocketApi(lambdaRuntime(system.games), sockets, system.watchable);
