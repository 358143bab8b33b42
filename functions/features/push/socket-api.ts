import { decodeJwt } from "jose/jwt/decode";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { isoTime } from "../../../domain/round.ts";
import { checkRate, type Rate } from "../../core/commands/rate-limit.ts";
import type { Watchable } from "../../core/game.ts";
import { readSession } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { StoreUnavailable } from "../../store/database.ts";
import type { Sockets } from "../../store/sockets.ts";
import { type ServerMessage, type WatchMessage, watchMessage } from "./messages.ts";
import { startWatch } from "./watchers.ts";

/** What is used of API Gateway's event for the route `$default`. */
export interface SocketEvent {
  requestContext: { connectionId: string };
  body?: string | undefined;
}

export type SocketHandler = (event: SocketEvent) => Promise<{ statusCode: 200 }>;

const MAX_MESSAGE_BYTES = 4096;
const WATCHING: Rate = { action: "start or renew a watch", perMinute: 60 };
/** The gateway drops a connection that has been silent for as long. */
const WATCH_MS = 600_000;

const TOO_LARGE = refuse("payload-too-large", `A message can have at most ${MAX_MESSAGE_BYTES} bytes.`);
const NOT_A_WATCH = refuse("invalid-request", 'Send {"type": "watch", "token": "…", "path": "/v1/…"}, as JSON text.');
const NOT_WATCHABLE = refuse("not-found", "Only the path of a table, a machine or the lobby can be watched.");
const ONE_ROUND_ONLY = refuse("forbidden", "The token of a link to one round cannot watch anything.");
const UNAVAILABLE = refuse("try-again", "The watch could not be started. Connect again.");

function readMessage(body = ""): WatchMessage | Refusal {
  if (Buffer.byteLength(body) > MAX_MESSAGE_BYTES) return TOO_LARGE;
  try {
    return watchMessage.parse(JSON.parse(body));
  } catch {
    return NOT_A_WATCH;
  }
}

/** The handler of every message. The token comes in the message, since a URL gets logged and a browser sets no headers. */
export function createSocketApi(runtime: Runtime, sockets: Sockets, games: readonly Watchable[]): SocketHandler {
  async function watch(connectionId: string, { token, path, view }: WatchMessage): Promise<ServerMessage | Refusal> {
    const session = await readSession(await runtime.sessionKeys(), token, runtime.now());
    if (isRefusal(session)) return session;
    if (session.onlyRound !== undefined) return ONE_ROUND_ONLY;
    const { playerId, platform } = session;
    const limited = await checkRate(runtime, WATCHING, playerId);
    if (limited) return limited;
    const topics = await Promise.all(games.map((game) => game.topicAt(runtime, session, path)));
    const topic = topics.find((each) => each !== null) ?? NOT_WATCHABLE;
    if (isRefusal(topic)) return topic;
    const expiresAt = Math.min(runtime.now() + WATCH_MS, 1000 * (decodeJwt(token).exp ?? 0));
    const viewer = view ? { playerId, currency: session.currency } : undefined;
    const terms = { topic, path, playerId, platform, connectionId, expiresAt, viewer };
    const refusal = await startWatch(runtime, sockets, terms);
    return refusal ?? { type: "watching", path, expiresAt: isoTime(expiresAt) };
  }

  function failed(error: Error): Refusal {
    runtime.logger[error instanceof StoreUnavailable ? "warn" : "error"]("watch failed", { error });
    return UNAVAILABLE;
  }

  return async ({ requestContext: { connectionId }, body }) => {
    const message = readMessage(body);
    const outcome = isRefusal(message) ? message : await watch(connectionId, message).catch(failed);
    if (isRefusal(outcome)) {
      const refusal: ServerMessage = { type: "refused", code: outcome.refused, detail: outcome.detail };
      // Closing the connection limits a caller without a token to one message on it.
      if (await sockets.send(connectionId, refusal)) await sockets.close(connectionId);
    } else {
      await sockets.send(connectionId, outcome);
    }
    return { statusCode: 200 };
  };
}
