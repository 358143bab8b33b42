import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { root } from "./compile.mjs";

const OUT = join(root, "dist/web");
const PAGES = ["index.html", "office/index.html", "reference/index.html"];
const FOLDERS = ["web", "client", "domain"];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isFresh() {
  const builtAt = Math.min(...PAGES.map((page) => changedAt(join(OUT, page))));
  const inputs = FOLDERS.flatMap((folder) =>
    ["", ...readdirSync(join(root, folder), { recursive: true })].map((file) => join(folder, file)),
  );
  return [...inputs, "package-lock.json", "scripts/pages.mjs"].every((path) => changedAt(join(root, path)) < builtAt);
}

/** Pages go last and old assets go after them, so that a running server never names a file that is not there. */
function replaceWith(files, startedAt) {
  const isPage = ({ fileName }) => Number(PAGES.includes(fileName));
  for (const file of files.toSorted((a, b) => isPage(a) - isPage(b))) {
    const path = join(OUT, file.fileName);
    if (file.fileName.startsWith("assets/") && existsSync(path)) continue;
    const draft = `${OUT}.${process.pid}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, file.code ?? file.source);
    // A source that was saved during the build must count as newer.
    utimesSync(draft, startedAt, startedAt);
    renameSync(draft, path);
  }
  for (const name of readdirSync(join(OUT, "assets"))) {
    if (!files.some(({ fileName }) => fileName === `assets/${name}`))
      rmSync(join(OUT, "assets", name), { force: true });
  }
}

/** A casino's lobby links to these, so their addresses have no hash. */
const lobbyPictures = () =>
  readdirSync(join(root, "web/games"), { recursive: true })
    .filter((file) => basename(dirname(file)) === "pictures")
    .map((file) => ({
      fileName: `games/${dirname(dirname(file))}/${basename(file)}`,
      source: readFileSync(join(root, "web/games", file)),
    }));

/** The API reference is Swagger UI's own build, copied with its licences. */
const swaggerUi = () =>
  ["swagger-ui-bundle.js", "swagger-ui.css", "swagger-ui-bundle.js.LICENSE.txt", "LICENSE", "NOTICE"].map((file) => ({
    fileName: `reference/${file}`,
    source: readFileSync(join(root, "node_modules/swagger-ui-dist", file)),
  }));

async function bundle() {
  const { build } = await import("vite");
  const { output } = await build({
    configFile: false,
    root: join(root, "web"),
    publicDir: false,
    logLevel: "warn",
    oxc: { jsx: { runtime: "automatic", importSource: "preact", development: false } },
    build: {
      write: false,
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      rolldownOptions: { input: PAGES.map((page) => join(root, "web", page)) },
    },
  });
  return output;
}

/** Builds the pages into dist/web, unless that is newer than all that goes into it. */
export async function buildPages() {
  if (isFresh()) return;
  const startedAt = new Date();
  replaceWith([...lobbyPictures(), ...swaggerUi(), ...(await bundle())], startedAt);
}
