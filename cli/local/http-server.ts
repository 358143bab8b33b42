import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { CORS_HEADERS } from "../../functions/core/http/page-headers.ts";
import { internalError, type Response } from "../../functions/core/http/problem.ts";
import { MAX_BODY_BYTES, TOO_LARGE } from "../../functions/core/http/request.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { failed } from "../exit.ts";
import { type Gateway, turnAway } from "./gateway.ts";
import { type SocketGateway, UpgradingToSocketOnly } from "./sockets.ts";

/** Answers a request outside /v1, or returns false to pass it on. */
export type FileServer = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

export interface Site {
  runtime: Runtime;
  gateway: Gateway;
  sockets: SocketGateway;
  fileServers: readonly FileServer[];
}

interface HttpServer {
  url: string;
  /** Starts answering. Requests that arrive before this wait for it. */
  open(site: Site): void;
  /** Lets the requests under way finish first. */
  close(): Promise<void>;
}

const CLOSE_TIMEOUT_MS = 5000;

/** Null as soon as the body is too large. The rest is read and dropped, so that the client gets to see the answer. */
export function readBody(request: IncomingMessage): Promise<Buffer | null> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) resolve(null);
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) resolve(null);
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks))).on("error", reject);
  });
}

function send(response: ServerResponse, answer: Response): void {
  const { statusCode, headers, isBase64Encoded } = answer;
  const body = Buffer.from(answer.body, isBase64Encoded ? "base64" : "utf8");
  response
    .writeHead(statusCode, { ...headers, ...(statusCode !== 304 && { "content-length": body.length }) })
    .end(body);
}

/** True if the request was a preflight, and has been answered. */
function allowOrigin(request: IncomingMessage, response: ServerResponse, allowed: readonly string[]): boolean {
  const { origin } = request.headers;
  if (origin === undefined || !allowed.includes(origin)) return false;
  response.setHeader("access-control-allow-origin", origin);
  response.setHeader("access-control-expose-headers", CORS_HEADERS.exposed.join(","));
  if (request.method !== "OPTIONS") return false;
  response.writeHead(204, {
    "access-control-allow-methods": "GET,POST",
    "access-control-allow-headers": CORS_HEADERS.allowed.join(","),
  });
  response.end();
  return true;
}

async function answer(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { runtime, gateway, fileServers } = site;
  const { method = "GET", url: target = "/" } = request;
  if (allowOrigin(request, response, runtime.config.allowedOrigins)) return;
  if (!target.startsWith("/v1/")) {
    for (const serve of fileServers) if (await serve(request, response)) return;
  }
  const body = await readBody(request);
  if (!body) return send(response, turnAway(TOO_LARGE));
  const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
  send(response, await gateway({ method, target, headers, body, receivedAt: runtime.now() }));
}

/** Gives the address at which the server can then be reached. `flag` is what chose the port. */
export async function bind(server: Server, host: string, port: number, flag: string): Promise<string> {
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    if (code === "EADDRINUSE")
      throw failed(`Port ${port} on ${host} is in use. Stop what listens there, or choose another with ${flag}.`);
    throw failed(`Cannot listen on ${host}, port ${port} (${code}). Check --host and ${flag}.`);
  });
  const name = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}

/** Takes the port first, since the backend has to know its own address. */
export async function listen(host: string, port: number): Promise<HttpServer> {
  let open: HttpServer["open"] = () => {};
  const opened = new Promise<Site>((resolve) => {
    open = resolve;
  });
  const server = createServer(
    { keepAliveTimeout: 65_000, IncomingMessage: UpgradingToSocketOnly },
    async (request, response) => {
      const site = await opened;
      await answer(site, request, response).catch((error: Error) => {
        if (request.socket.destroyed) return;
        site.runtime.logger.error("the gateway failed", { error });
        if (response.headersSent) response.destroy();
        else send(response, internalError("The local gateway failed. Its log has the reason."));
      });
    },
  );
  let sockets: SocketGateway | undefined;
  void opened.then((site) => {
    sockets = site.sockets;
  });
  server.on("upgrade", (request, socket, head) =>
    sockets ? sockets.upgrade(request, socket, head) : socket.destroy(),
  );
  return {
    url: await bind(server, host, port, "--port"),
    open,
    async close() {
      const idle = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSE_TIMEOUT_MS);
      await Promise.all([once(server.close(), "close"), sockets?.close()]);
      clearInterval(idle);
      clearTimeout(deadline);
    },
  };
}
