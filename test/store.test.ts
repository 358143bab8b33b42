import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const EXPRESSION = /(Condition|Update|Filter|Projection)Expression|ExpressionAttribute/;

// `npm run imports` keeps the SDK in the store, but an expression is a string and needs no import.
it("only the store writes a DynamoDB expression", () => {
  const writers = ["functions", "cli"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => path.endsWith(".ts") && EXPRESSION.test(readFileSync(join(ROOT, path), "utf8")));
  expect(new Set(writers.map((path) => path.split(sep, 2).join("/")))).toEqual(new Set(["functions/store"]));
});
