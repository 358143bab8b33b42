import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const sources = readdirSync("functions", { recursive: true })
  .filter((path) => path.endsWith(".ts") && !path.startsWith("core/config/") && path !== "core/settings.ts")
  .map((path) => [path, readFileSync(`functions/${path}`, "utf8")]);

it.each([
  "platforms",
  "retiredPlatforms",
  "brand",
  "frameOrigins",
  "singleCurrency",
  "minRoundSeconds",
  "abandonSeconds",
  "sessionSeconds",
  "inactivitySeconds",
  "realMoneyAdvice",
])("reads %s from the config in core/settings.ts alone", (name) => {
  const reading = new RegExp(`config\\.${name}\\b|\\{[^{}]*\\b${name}\\b[^{}]*\\} = (\\w+\\.)*config\\b`);
  expect(sources.filter(([, text]) => reading.test(text)).map(([path]) => path)).toEqual([]);
});
