import { createPublicKey } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { Config } from "../../../functions/core/config/config.ts";
import { sourceOf } from "../../../functions/core/settings.ts";
import { parseConfig } from "../../../functions/setup.ts";
import { misused } from "../../exit.ts";
import { bind, readBody } from "../http-server.ts";
import { type Books, openBooks } from "./books.ts";
import { type Casino, openCasino } from "./casino.ts";
import { OPERATOR_ID, PLATFORM_NAME, SIGNATURE_HEADER, supplierAt } from "./supplier.ts";

export interface DemoCasino {
  url: string;
  /** The config that was given, with all that connects this casino. */
  config: Config;
  open(croupierUrl: string): void;
  close(): Promise<void>;
}

const BOOKS_FILE = "demo-casino.jsonl";
const WALLET_PATH = "/wallet";
const PAGE_FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/casino.js", ["casino.js", "text/javascript"]],
  ["/casino.css", ["casino.css", "text/css"]],
]);

/** The demo can be opened as 127.0.0.1 or as localhost. */
const originsOf = (url: string): string[] => [url, url.replace("127.0.0.1", "localhost")];

function connected(config: Config, url: string, { privateKey }: Books): Config {
  const publicKey = createPublicKey(privateKey).export({ type: "spki", format: "pem" });
  const platform = { protocol: "hub88", operatorId: OPERATOR_ID, walletUrl: url + WALLET_PATH, publicKey };
  return parseConfig({
    ...config,
    platforms: { ...config.platforms, [PLATFORM_NAME]: platform },
    retiredPlatforms: config.retiredPlatforms.filter((name) => name !== PLATFORM_NAME),
    frameOrigins: [...config.frameOrigins, ...originsOf(url)],
    currencies: { JPY: {}, ...config.currencies },
  });
}

/** For a start without `--demo-casino`. No config ever named the demo's platform, so none should have to retire it. */
export function withoutDemoCasino(folder: string, config: Config): Config {
  if (!existsSync(join(folder, BOOKS_FILE)) || sourceOf(config, PLATFORM_NAME) === "config") return config;
  return { ...config, retiredPlatforms: [...config.retiredPlatforms, PLATFORM_NAME] };
}

function sendJson(response: ServerResponse, status: number, answer: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
}

function site(casino: Casino, url: string): (request: IncomingMessage, response: ServerResponse) => Promise<unknown> {
  const watchers = new Set<ServerResponse>();
  const tell = (watcher: ServerResponse): unknown => watcher.write(`data: ${JSON.stringify(casino.view())}\n\n`);

  async function post(path: string, request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const body = await readBody(request);
    if (!body) throw new Error("The body is too large.");
    if (path === "/actions") return sendJson(response, 200, await casino.act(JSON.parse(body.toString())));
    const signature = String(request.headers[SIGNATURE_HEADER]);
    const outcome = await casino.takeWalletCall(path.slice(WALLET_PATH.length), body, signature);
    if (outcome === "unavailable") return sendJson(response, 503, { error: "The wallet is switched to fail." });
    return "lost" in outcome ? response.destroy() : sendJson(response, 200, outcome);
  }

  return async (request, response) => {
    const { method, headers } = request;
    const path = new URL(request.url ?? "/", url).pathname;
    // No one signs in here, so no other site's page may press its buttons.
    if (!originsOf(url).includes(headers.origin ?? `http://${headers.host}`))
      return sendJson(response, 403, { error: `Open ${url}.` });
    if (method === "POST" && (path === "/actions" || path.startsWith(`${WALLET_PATH}/`)))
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

/** Serves a small casino on loopback. It answers once `open` has told it where Croupier is. */
export async function startDemoCasino(folder: string, port: number, config: Config): Promise<DemoCasino> {
  if (Object.hasOwn(config.platforms, PLATFORM_NAME))
    throw misused(`--demo-casino adds the platform "${PLATFORM_NAME}", and the config has one of that name.`);
  const books = openBooks(join(folder, BOOKS_FILE));
  // Croupier's own server keeps the process alive. This one must not, if the start fails from here on.
  const server = createServer().unref();
  const url = await bind(server, "127.0.0.1", port, "--demo-casino");
  return {
    url,
    config: connected(config, url, books),
    open(croupierUrl) {
      const answer = site(openCasino(books, supplierAt(croupierUrl, books.privateKey), url), url);
      server.on("request", (request, response) =>
        answer(request, response).catch((error: Error) => sendJson(response, 400, { error: error.message })),
      );
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
