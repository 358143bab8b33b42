// Runs the engine for as long as our standard input stays open. The system closes that pipe however our parent ends,
// kill -9 included, which no signal handler in the parent could promise.
import { spawn } from "node:child_process";

const [binary = "", ...args] = process.argv.slice(2);
const engine = spawn(binary, args, { stdio: ["ignore", "ignore", "inherit"] });

function stop(): void {
  engine.kill();
  setTimeout(() => engine.kill("SIGKILL"), 3000);
}

engine.on("spawn", () => console.log(engine.pid));
engine.on("error", (error) => {
  console.error(error.message);
  process.exit(1);
});
engine.on("exit", (code) => process.exit(code ?? 1));
process.stdout.on("error", stop);
process.stdin.on("close", stop).resume();
process.on("SIGTERM", stop);
