import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { dirname, extname, join } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import compression from "compression";
import serveStatic from "serve-static";
import {
  contentSecurityPolicy,
  type GamePageSettings,
  gamePagePolicy,
} from "../../functions/core/http/page-headers.ts";
import { inPackage } from "../../functions/core/package-root.ts";
import { MEDIA_TYPES } from "../../functions/game-web-files.ts";

const PAGES = inPackage("dist/web");
const PAGE_CONFIG = JSON.stringify({ apiUrl: "", oidc: null });

// Its types ask for Express's request and response, but it needs only Node's.
const compress = compression({ threshold: 0 }) as (request: object, response: object, next: () => void) => void;

export const readGamePage = (): Promise<string> => readFile(join(PAGES, "index.html"), "utf8");

/** Stands in for S3 and CloudFront. False if the request is for no file of the pages. */
export function servePage(
  request: IncomingMessage,
  response: ServerResponse,
  settings: GamePageSettings,
  gameFiles: ReadonlyMap<string, Buffer> = new Map(),
): Promise<boolean> {
  function setHeaders(_: ServerResponse, file: string): void {
    const hasHashedName = dirname(file) === join(PAGES, "assets");
    const isGamePage = file === join(PAGES, "index.html");
    response
      .setHeader("cache-control", hasHashedName ? "public, max-age=31536000, immutable" : "no-cache")
      .setHeader("content-security-policy", isGamePage ? gamePagePolicy(settings) : contentSecurityPolicy())
      .setHeader("x-content-type-options", "nosniff")
      .setHeader("referrer-policy", "no-referrer");
  }
  // npm gives every file the same date, so a browser that asked by date or ETag could keep the page of an earlier release.
  const serveFile = serveStatic(PAGES, { setHeaders, etag: false, lastModified: false, acceptRanges: false });
  const [path = ""] = String(request.url).slice(1).split("?");
  const gameFile = gameFiles.get(unescapePath(path));
  return new Promise((resolve) => {
    response.on("close", () => resolve(true));
    if (request.method === "GET" && request.url === "/config.json") {
      setHeaders(response, "config.json");
      response.setHeader("content-type", "application/json").end(PAGE_CONFIG);
    } else if (gameFile && (request.method === "GET" || request.method === "HEAD")) {
      setHeaders(response, path);
      response.setHeader("content-type", MEDIA_TYPES[extname(path)] ?? "").end(gameFile);
    } else compress(request, response, () => serveFile(request, response, () => resolve(false)));
  });
}
