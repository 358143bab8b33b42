import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { inPackage } from "../../functions/core/package-root.ts";
import { misused } from "../exit.ts";
import { type Address, BLOCKED_PORTS, freeAddresses, loopbackHosts } from "./engine-address.ts";
import { killMarked, markOf, type ProcessMark } from "./processes.ts";

export interface Engine {
  endpoint: string;
  process: ProcessMark;
  /** Settles, with its last output, when the engine has ended for any reason. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

const START_TIMEOUT_MS = 30_000;
const START_TRIES = 3;
// Node cannot run the keeper from its source, so under a test runner the compiled one is used too.
const KEEPER = inPackage("dist/cli/local/engine-keeper.js");

function accepts({ host, port }: Address): Promise<boolean> {
  const socket = connect(port, host);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

async function launch(binary: string, address: Address, dbPath: string | undefined): Promise<Engine | string> {
  const { host, port } = address;
  const args = ["serve", "--host", host, "--port", String(port), ...(dbPath ? ["--db-path", dbPath] : [])];
  // Detached, so that Ctrl-C reaches only the server, which stops the engine after the last request.
  const keeper = spawn(process.execPath, [KEEPER, binary, ...args], {
    detached: true,
    windowsHide: true,
  });
  let output = "";
  let mark: ProcessMark | undefined;
  keeper.stderr.on("data", (chunk) => {
    output = (output + chunk).slice(-2000);
  });
  keeper.stdout.once("data", (pid) => {
    mark = markOf(Number(pid));
  });
  const ended = once(keeper, "exit").then(() => {
    if (mark) killMarked(mark);
    return output.trim();
  });
  const stop = async (): Promise<void> => {
    keeper.stdin.destroy();
    await ended;
  };
  const giveUpAt = Date.now() + START_TIMEOUT_MS;
  while (keeper.exitCode === null && Date.now() < giveUpAt) {
    // Until the engine says so, whatever accepts on the port is another program that took it first.
    if (mark && output.includes("listening on") && (await accepts(address)))
      return { endpoint: `http://${host}:${port}`, process: mark, ended, stop };
    await setTimeout(15);
  }
  await stop();
  return output.trim();
}

/** Starts dynoxide on loopback, out of every browser's reach, and in memory unless it is given a file. */
export async function startEngine(binary: string, dbPath?: string, hosts = loopbackHosts()): Promise<Engine> {
  let failures = 0;
  for await (const address of freeAddresses(hosts)) {
    const engine = await launch(binary, address, dbPath);
    if (typeof engine !== "string") return engine;
    // Servers that start together go for the same port, and all but one move on to the next.
    if (!/in use/i.test(engine) && ++failures === START_TRIES)
      throw misused(`The database engine did not start: ${engine || "it gave no reason"}`);
  }
  throw misused(
    `The database engine needs a port that browsers refuse, and all are taken: ${BLOCKED_PORTS.join(", ")}. ` +
      "Stop another Croupier server, or whatever holds one of them.",
  );
}
