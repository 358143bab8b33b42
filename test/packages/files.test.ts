import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePrograms } from "../../functions/features/deployment/index.ts";
import { packageSourcesOf, parseConfig, webFilesOf } from "../../functions/setup.ts";
import { startBackend } from "../support/backend.ts";
import { dice, gameFolder } from "./writing.ts";

const { folder, write } = gameFolder();

function writePackage(name, changes = {}) {
  const files = {
    "index.ts": `import { defineGame } from "croupier-rgs/game";\nimport { name } from "./name.ts";\nexport default ${dice('name, page: "page"')};`,
    "name.ts": 'export const name = "Dice & <Co>";',
    "page/index.js": "export default () => null;",
    "page/art/one die.svg": "<svg/>",
    "page/notes.txt": "Not for players",
    "page/.keys/live.json": "{}",
    ...changes,
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name, file)), { recursive: true });
    writeFileSync(join(folder, name, file), text);
  }
  return { gamePackages: [join(folder, name)] };
}
const programsOf = (config) => packagePrograms(packageSourcesOf(parseConfig(config)));

describe("a package's files", () => {
  it("are published from its page folder alone, with stand-ins for what it lacks", () => {
    const files = webFilesOf(parseConfig(writePackage("published")));
    const names = ["art/one die.svg", "background.svg", "index.css", "index.js", "thumb.svg"];
    expect([...files.keys()].sort()).toEqual(names.map((name) => `games/dice/${name}`));
    expect(String(files.get("games/dice/thumb.svg"))).toContain(">Dice &#38; &#60;Co&#62;</text>");
  });

  it.each([
    ["./missing", "page: there is no folder"],
    [".", "page: needs a folder of its own"],
    ["..", "page: needs a folder of its own"],
  ])("are refused with the page folder %s", (page, message) => {
    expect(() => parseConfig({ gamePackages: [write(dice(`page: "${page}"`))] })).toThrow(message);
  });

  it("are in the fingerprint, wherever the package lies", () => {
    const { digest, files } = programsOf(writePackage("here"));
    const names = ["index.ts", "name.ts", "page/art/one die.svg", "page/index.js"];
    expect(files.slice(-4).map(({ path }) => path)).toEqual(names.map((name) => `games/dice/${name}`));
    expect(programsOf(writePackage("there")).digest).toBe(digest);
    for (const changes of [{ "name.ts": 'export const name = "Die";' }, { "page/index.js": "" }])
      expect(programsOf(writePackage("changed", changes)).digest).not.toBe(digest);
  });

  it("are served, and in the digest that the server gives", async () => {
    const config = writePackage("served");
    const backend = await startBackend({ config, sockets: false });
    try {
      expect((await backend.staff.get("/admin/software")).digest).toBe(programsOf(config).digest);
      const get = (name) => fetch(`${backend.url}/games/dice/${name}`);
      const picture = await get("art/one%20die.svg?v=1");
      expect([picture.headers.get("content-type"), await picture.text()]).toEqual(["image/svg+xml", "<svg/>"]);
      expect((await get("notes.txt")).status).toBe(404);
    } finally {
      await backend.stop();
    }
  });
});
