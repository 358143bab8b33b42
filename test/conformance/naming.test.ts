import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { GAMES } from "../../domain/index.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SOURCE = ["bin", "cli", "client", "domain", "functions", "infra", "scripts", "web"];
const MOST = 15;

const letters = (text) => text.toLowerCase().replaceAll("'", "");
/** The first word of an id is in every spelling: `holdem-bonus`, `HoldemRound` and "Hold'em". */
const WORDS = GAMES.map(({ id }) => id.split("-")[0]);

const isOwn = (path, { id }) => path.includes(`/games/${id}/`) || path.endsWith(`/games/${id}.ts`);

it(`names a game in at most ${MOST} source files that are not that game's own`, () => {
  const paths = SOURCE.flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && /\.([cm]?[jt]sx?|css|html)$/.test(entry.name))
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));
  const naming = paths.filter((path) => {
    // A language is one file, with the words of every game.
    if (path.startsWith("web/words/languages/")) return false;
    const text = letters(path + readFileSync(join(ROOT, path), "utf8"));
    return GAMES.some((game, place) => !isOwn(path, game) && text.includes(WORDS[place]));
  });
  expect(naming).toContain("domain/games/built-in.ts");
  expect(naming.length, naming.join("\n")).toBeLessThanOrEqual(MOST);
});
