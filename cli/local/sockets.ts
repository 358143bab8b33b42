import { randomUUID } from "node:crypto";
import { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import type { Commit } from "../../domain/commit.ts";
import type { Watchable } from "../../functions/core/game.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { createSocketApi, push } from "../../functions/features/push/index.ts";
import type { Sockets } from "../../functions/store/sockets.ts";

export const SOCKET_PATH = "/v1/socket";

/** API Gateway's own limits. */
const GATEWAY = { frameBytes: 32 * 1024, idleMs: 600_000, lifetimeMs: 7_200_000 };
const GOING_AWAY = 1001;

/**
 * Node sends every request with an Upgrade header to the `upgrade` listener, and Java's client adds one for HTTP/2.
 * Node 20 has no option to filter them, but it reads this property to decide.
 */
export class UpgradingToSocketOnly extends IncomingMessage {
  declare private offered: boolean;

  get upgrade(): boolean {
    return this.offered && (this.method === "CONNECT" || this.headers.upgrade?.toLowerCase() === "websocket");
  }

  set upgrade(offered: boolean) {
    this.offered = offered;
  }
}

export interface SocketGateway {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Stands in for the events table's stream. */
  onCommits(commits: readonly Commit[]): void;
  /** Drops the connections, and waits for what is under way. */
  close(): Promise<void>;
}

/** Stands in for API Gateway's WebSocket API, in front of the handlers that run behind it. */
export function socketGateway(runtime: Runtime, watchable: readonly Watchable[]): SocketGateway {
  const server = new WebSocketServer({ noServer: true, path: SOCKET_PATH, maxPayload: GATEWAY.frameBytes });
  const connections = new Map<string, { socket: WebSocket; idle: NodeJS.Timeout }>();
  const underWay = new Set<Promise<unknown>>();

  function inBackground(work: Promise<unknown>): void {
    const done = work.catch((error: Error) => runtime.logger.error("the socket gateway failed", { error }));
    underWay.add(done);
    void done.then(() => underWay.delete(done));
  }

  const sockets: Sockets = {
    async send(id, message) {
      const connection = connections.get(id);
      connection?.idle.refresh();
      connection?.socket.send(JSON.stringify(message));
      return connection !== undefined;
    },
    isOpen: async (id) => connections.has(id),
    async close(id) {
      connections.get(id)?.socket.close();
      return connections.delete(id);
    },
  };
  const handler = createSocketApi(runtime, sockets, watchable);

  function accept(socket: WebSocket): void {
    const connectionId = randomUUID();
    const closeAfter = (ms: number): NodeJS.Timeout => setTimeout(() => socket.close(GOING_AWAY), ms);
    const [idle, lifetime] = [closeAfter(GATEWAY.idleMs), closeAfter(GATEWAY.lifetimeMs)];
    let turn: Promise<unknown> = Promise.resolve();
    connections.set(connectionId, { socket, idle });
    socket.on("message", (data) => {
      idle.refresh();
      // One at a time, so that a flood ends with its first refusal.
      turn = turn.then(async () => {
        if (connections.has(connectionId)) await handler({ requestContext: { connectionId }, body: String(data) });
      });
      inBackground(turn);
    });
    // A frame that is broken or too large. The library closes the connection, and says why.
    socket.on("error", () => connections.delete(connectionId));
    socket.on("close", () => {
      clearTimeout(idle);
      clearTimeout(lifetime);
      connections.delete(connectionId);
    });
  }

  return {
    upgrade: (request, socket, head) => server.handleUpgrade(request, socket, head, accept),
    onCommits: (commits) => inBackground(push(runtime, connections.size > 0 ? sockets : null, watchable, commits)),
    async close() {
      server.close();
      for (const socket of server.clients) socket.terminate();
      await Promise.all(underWay);
    },
  };
}
