export { push } from "./push.ts";
export { createSocketApi, type SocketEvent } from "./socket-api.ts";
