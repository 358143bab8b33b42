// Lets `npm start` and `npm test` work alone on a fresh clone: installs what is missing, then builds.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { packages } = read("package-lock.json");
const outdated = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies }).some((name) => {
  const folder = `node_modules/${name}`;
  return !existsSync(`${folder}/package.json`) || read(`${folder}/package.json`).version !== packages[folder].version;
});

if (outdated) {
  console.error("Installing dependencies. This happens once.");
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}
await import("./build.mjs");
