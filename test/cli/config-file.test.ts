import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { parseConfig, readConfig } from "../../functions/setup.ts";

const folder = mkdtempSync(join(tmpdir(), "croupier-config-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(join(folder, "config.json"), content);
  return readConfig(join(folder, "config.json"));
}

describe("a config file", () => {
  const settings = { brand: { name: "Joe’s € // Casino" }, frameOrigins: ["https://casino.example"] };
  const typed = `// Live\r\n{ "brand": { "name": "Joe’s € // Casino", }, /* ours */\r\n"frameOrigins": ["https://casino.example",],}`;

  it.each(["utf8", "utf16le"])("is read with comments and last commas, in %s", (encoding) => {
    expect(read(Buffer.from(`\uFEFF${typed}`, encoding))).toEqual(parseConfig(settings));
  });

  it("is refused in Windows-1252, with what to do", () => {
    const bytes = Buffer.from('{"brand": {"name": "Joe\x92s \x80"}}', "latin1");
    expect(() => read(bytes)).toThrow("it is not UTF-8 text. Save it as UTF-8");
  });

  it.each([
    ['{\n  "guests": true\n  "operator": "A"\n}', "line 3, column 3: a comma is missing"],
    ['{\n  “operator”: "A"\n}', "line 2, column 3: this is not JSON. Put names and text in straight double quotes"],
    ['{\n  "operator": "A\nB"\n}', "line 2, column 15: the text does not end on its line"],
    ['{\n  "brand": {\n}', "line 3, column 2: a closing } is missing"],
    ['{ "minRoundSeconds": 5,\n  "minRoundSeconds": 0 }', 'line 2, column 3: "minRoundSeconds" is given twice'],
    ['{ "brand": { "name": "Joe\\u0092s" } }', "brand.name: must be one line, with no control character"],
    ["[".repeat(40), "line 1, column 17: this is nested over 16 deep"],
    ['{ "__proto__": { "guests": true } }', "__proto__: no such setting"],
  ])("is refused as %j, with the line and the cause", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
