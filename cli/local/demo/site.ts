import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { readBody } from "../http-server.ts";
import { type Casino, WALLET_PATH } from "./casino.ts";

const PAGE_FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/casino.js", ["casino.js", "text/javascript"]],
  ["/casino.css", ["casino.css", "text/css"]],
]);

/** Answers a request, given its path within the site. */
export type Site = (path: string, request: IncomingMessage, response: ServerResponse) => Promise<unknown>;

export function sendJson(response: ServerResponse, status: number, answer: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
}

/** One casino's page, its buttons and its wallet. */
export function siteOf(casino: Casino): Site {
  const watchers = new Set<ServerResponse>();
  const tell = (watcher: ServerResponse): unknown => watcher.write(`data: ${JSON.stringify(casino.view())}\n\n`);

  const post: Site = async (path, request, response) => {
    const body = await readBody(request);
    if (!body) throw new Error("The body is too large.");
    if (path === "/actions") return sendJson(response, 200, await casino.act(JSON.parse(body.toString())));
    const outcome = await casino.takeWalletCall(path.slice(WALLET_PATH.length), body, request.headers);
    return outcome.isLost ? response.destroy() : sendJson(response, outcome.httpStatus, outcome.body);
  };

  return async (path, request, response) => {
    if (request.method === "POST" && (path === "/actions" || path.startsWith(`${WALLET_PATH}/`)))
      return post(path, request, response).finally(() => watchers.forEach(tell));
    if (path === "/events") {
      watchers.add(response.on("close", () => watchers.delete(response)));
      return tell(response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" }));
    }
    const [name, type] = PAGE_FILES.get(path) ?? [];
    if (!name) return sendJson(response, 404, { error: "There is no such page." });
    const content = await readFile(new URL(`./page/${name}`, import.meta.url));
    response.writeHead(200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" }).end(content);
  };
}
