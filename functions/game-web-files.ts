// What browsers get of a game's package, at /games/<id>/: its own page, and the pictures for casinos' lobbies.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, join, resolve, sep } from "node:path";
import type { AnyRules } from "../domain/packaged/rules.ts";

/** No other kind of file is published. */
export const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
  ".mp3": "audio/mpeg",
};

/** The paths of the files in the game's `page` folder, by their names within it. */
export function pageFilesOf({ page }: AnyRules, entry: string): Record<string, string> {
  if (page === undefined) return {};
  const folder = resolve(dirname(entry), page);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) throw new Error(`page: there is no folder ${folder}`);
  if (entry.startsWith(join(folder, sep)))
    throw new Error("page: needs a folder of its own, since all in it is public");
  const isPublished = (name: string): boolean =>
    extname(name) in MEDIA_TYPES && !/(^|\/)\./.test(name) && statSync(join(folder, name)).isFile();
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll(sep, "/"));
  return Object.fromEntries(names.filter(isPublished).map((name) => [name, join(folder, name)]));
}

const escaped = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const onFelt = (width: number, height: number, name: string, content = ""): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
  <title>${escaped(name)}</title>
  <radialGradient id="light" r="0.75"><stop stop-color="#17865a"/><stop offset="1" stop-color="#073d29"/></radialGradient>
  <rect width="${width}" height="${height}" fill="url(#light)"/>${content}
</svg>`;

const nameOnChip = (name: string): string => `
  <g fill="none" stroke="#e9c877">
    <circle cx="200" cy="160" r="80" stroke-width="20" pathLength="16" stroke-dasharray="1"/>
    <circle cx="200" cy="160" r="90" stroke-width="3"/>
    <circle cx="200" cy="160" r="56" stroke-width="3"/>
  </g>
  <text x="200" y="325" fill="#e9c877" font-family="Georgia, serif" font-weight="700" text-anchor="middle"
    font-size="${Math.min(44, Math.floor(560 / name.length))}">${escaped(name)}</text>`;

/** By their paths on the site. What the package does not bring has a plain stand-in. */
export function publishedFilesOf({ id, name }: AnyRules, pageFiles: Record<string, string>): Map<string, Buffer> {
  const files = {
    "index.js": "export {};\n",
    "index.css": "\n",
    "thumb.svg": onFelt(400, 400, name, nameOnChip(name)),
    "background.svg": onFelt(1920, 1080, name),
    ...Object.fromEntries(Object.entries(pageFiles).map(([file, path]) => [file, readFileSync(path)])),
  };
  return new Map(Object.entries(files).map(([file, content]) => [`games/${id}/${file}`, Buffer.from(content)]));
}
