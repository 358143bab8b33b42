// Needs ssh-agent, and litewitness as .ci/install-litewitness unpacks it.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, it, vi } from "vitest";
import { alarmsOf, checkpointOf, keyOf } from "../log/reading.ts";
import { startBackend } from "../support/backend.ts";
import { croupier } from "../support/cli.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { growTo } from "./grow.ts";

const run = promisify(execFile);
const { CROUPIER_LITEWITNESS, XDG_CACHE_HOME = join(homedir(), ".cache") } = process.env;
const programs = join(CROUPIER_LITEWITNESS ?? join(XDG_CACHE_HOME, "croupier/litewitness"), "usr/bin");
const runs = (program, flag) => spawnSync(program, [flag]).error === undefined;
const isThere = runs(join(programs, "litewitness"), "-h") && runs("ssh-keygen", "-?");
if (!isThere)
  process.stderr.write("litewitness or OpenSSH is missing, so its test is skipped. Run .ci/install-litewitness.\n");

const [NAME, ORIGIN] = ["witness.example/lite", "games.example/log"];
const stops = [];
afterAll(async () => {
  for (const stop of stops.toReversed()) await stop();
});

function daemon(program, args) {
  const child = spawn(program, args, { stdio: "ignore" });
  const closed = once(child, "close");
  stops.push(() => child.kill() && closed);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startLitewitness() {
  const folder = mkdtempSync(join(tmpdir(), "croupier-test-"));
  stops.push(() => rmSync(folder, { recursive: true }));
  const [socket, keyFile, db] = ["agent", "key", "db"].map((name) => join(folder, name));
  await run("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", keyFile]);
  const [fingerprint] = /SHA256:\S+/.exec((await run("ssh-keygen", ["-l", "-f", keyFile])).stdout);
  daemon("ssh-agent", ["-D", "-a", socket]);
  await vi.waitUntil(() => existsSync(socket), 30_000);
  await run("ssh-add", [keyFile], { env: { ...process.env, SSH_AUTH_SOCK: socket } });
  const address = `127.0.0.1:${await freePort()}`;
  const flags = { name: NAME, key: fingerprint, "ssh-agent": socket, db, listen: address };
  daemon(
    join(programs, "litewitness"),
    Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`),
  );
  const url = `http://${address}`;
  const page = await vi.waitFor(async () => (await fetch(url)).text(), 30_000);
  const [key] = /witness\.example\/lite\+\w{8}\+[\w+/]{44}/.exec(page.replaceAll("&#43;", "+"));
  const control = (command, ...rest) =>
    run(join(programs, "witnessctl"), [command, "-db", db, "-origin", ORIGIN, ...rest]);
  return { config: { url, key }, control };
}

it.skipIf(!isThere)("litewitness cosigns the log as it grows, and refuses each kind of fork", async () => {
  const { config: witness, control } = await startLitewitness();
  const config = { logOrigin: ORIGIN, witnesses: [witness] };
  const backend = await startBackend({ config });
  stops.push(() => backend.stop());
  const turnOf = async (server) => {
    server.advance(60);
    await server.jobs.witnesses();
    return (await server.staff.get("/admin/log")).witnesses[0];
  };
  const player = await backend.player();
  const { round } = await playDeucesWild(player);
  await backend.jobs.projector();
  const key = await keyOf(backend);
  expect((await turnOf(backend)).lastError.message).toMatch(/answered 40[34]/);
  await control("add-log");
  await control("add-key", "-key", key);
  expect(await turnOf(backend)).toMatchObject({ status: "ok", lag: 0 });

  const [policy, file] = ["policy", "round.json"].map((name) => join(backend.folder, name));
  writeFileSync(policy, `log ${key}\nwitness lite ${witness.key}\nquorum lite\n`);
  const watch = ({ url, folder }) =>
    croupier(["watch", "--url", url, "--policy", policy, "--checkpoint", join(folder, "kept")]);
  for (const size of [32, 33, 255, 256, 257, 600]) {
    await growTo(backend, size);
    expect(await turnOf(backend)).toMatchObject({ status: "ok", lag: 0 });
    expect(await checkpointOf(backend)).toMatch(new RegExp(`^${ORIGIN}\n${size}\n.*— ${NAME} `, "s"));
  }
  writeFileSync(file, JSON.stringify(await player.get(`/rounds/${round.id}/evidence`)));
  const cosigned = { code: 0, stdout: expect.stringContaining(`is cosigned by ${NAME}`) };
  expect([await croupier(["verify", file, "--policy", policy]), await watch(backend)]).toMatchObject([
    cosigned,
    cosigned,
  ]);

  // The operator's second history: other entries, under the same origin and key.
  const fork = await startBackend({ config });
  stops.push(() => fork.stop());
  fork.runtime.log.secret = backend.runtime.log.secret;
  await fork.jobs.projector();
  expect(await keyOf(fork)).toBe(key);
  for (const [size, why] of [
    [599, /it has 600 entries/],
    [600, /another root|does not extend/],
    [700, /does not extend its own of 600/],
  ]) {
    await growTo(fork, size);
    expect(await turnOf(fork)).toMatchObject({
      status: "saw-fork",
      lastError: { message: expect.stringMatching(why) },
    });
  }
  expect([alarmsOf(backend), new Set(alarmsOf(fork))]).toEqual([[], new Set(["WitnessSawFork"])]);
  expect(await watch(fork)).toMatchObject({ code: 1, stdout: expect.stringContaining("lacks the policy's quorum") });
});
