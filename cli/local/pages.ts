import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import {
  contentSecurityPolicy,
  type GamePageSettings,
  gamePagePolicy,
} from "../../functions/core/http/page-headers.ts";

const ROOT = fileURLToPath(new URL(import.meta.url.endsWith(".ts") ? "../../dist/web" : "../../web", import.meta.url));

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".ico": "image/x-icon",
  ".woff2": "font/woff2",
};

/** No segment starts with a dot, so no path leaves the folder. */
const PLAIN_PATH = /^(\/[\w-][\w.-]*)+$/;

function read(path: string): Promise<Buffer | null> | Buffer | null {
  if (path === "/config.json") return Buffer.from(JSON.stringify({ apiUrl: "", oidc: null }));
  return PLAIN_PATH.test(path) ? readFile(join(ROOT, path)).catch(() => null) : null;
}

/** Stands in for S3 and CloudFront. False if the request is for no file of the pages. */
export async function servePage(
  request: IncomingMessage,
  response: ServerResponse,
  settings: GamePageSettings = { frameOrigins: [], brand: {} },
): Promise<boolean> {
  const [asked = "/"] = (request.url ?? "/").split("?");
  if (request.method !== "GET" && request.method !== "HEAD") return false;
  if (asked === "/office" || asked === "/reference") {
    response.writeHead(301, { location: `${asked}/` }).end();
    return true;
  }
  const path = asked.endsWith("/") ? `${asked}index.html` : asked;
  const type = TYPES[extname(path)];
  const file = type && (await read(path));
  if (!file) return false;
  const zipped = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
  const body = zipped ? await promisify(gzip)(file) : file;
  response.writeHead(200, {
    "content-type": type,
    "cache-control": path.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache",
    "content-security-policy": path === "/index.html" ? gamePagePolicy(settings) : contentSecurityPolicy(),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    vary: "Accept-Encoding",
    ...(zipped && { "content-encoding": "gzip" }),
  });
  response.end(body);
  return true;
}
