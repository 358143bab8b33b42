export { push } from "./push.ts";
export { createSocketApi, type SocketHandler } from "./socket-api.ts";
