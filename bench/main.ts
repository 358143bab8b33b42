import { cpus } from "node:os";
import { compile } from "../scripts/compile.mjs";

const USUAL = [
  "handler",
  "platform",
  "casinos",
  "load",
  "six-seats",
  "cold-start",
  "write-units",
  "idle",
  "cost",
  "ceiling",
  "reconcile",
  "odds",
];
const BENCHMARKS = [...USUAL, "push", "reveal", "log", "reports", "export"];

const asked = process.argv.slice(2);
if (asked.some((name) => !BENCHMARKS.includes(name))) {
  console.error(`Usage: npm run bench [-- ${BENCHMARKS.join(" | ")} ...]`);
  process.exit(2);
}

await compile();
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : USUAL) {
  console.log();
  const { run }: { run(): Promise<void> } = await import(`./${name}.ts`);
  await run();
}
