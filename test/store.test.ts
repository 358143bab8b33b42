import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { DICTIONARY, pack, unpack } from "../functions/store/packing.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const EXPRESSION = /(Condition|Update|Filter|Projection)Expression|ExpressionAttribute/;

// `npm run imports` keeps the SDK in the store, but an expression is a string and needs no import.
it("only the store writes a DynamoDB expression", () => {
  const writers = ["functions", "cli"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => path.endsWith(".ts") && EXPRESSION.test(readFileSync(join(ROOT, path), "utf8")));
  expect(new Set(writers.map((path) => path.split(sep, 2).join("/")))).toEqual(new Set(["functions/store"]));
});

it("packed text reads as it was stored, whatever release packed it", () => {
  const stored = Buffer.from("IzuMYIYZmRoY1AIA", "base64");
  expect(unpack(stored)).toBe('{"type":"booked","currency":"EUR","entry":"platform-in","amount":2500}');
  for (const text of ['"Zoë 🎲"', "x".repeat(400 * 1024), "x".repeat(400 * 1024 + 1)])
    expect(unpack(pack(text)) === text).toBe(true);
});

it("the dictionary for packing never changes, since stored commits point into it", () => {
  expect(hash("sha256", DICTIONARY)).toBe("6b67e42510b27ea1d3761d21d115a68223e3dc70262b9611c729c2fd2d2588a8");
});

it("damaged bytes unpack to no JSON", () => {
  expect(unpack(pack('{"amount":2500}').subarray(0, 3))).toBe("");
});
