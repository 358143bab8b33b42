// Needs Debian's golang-go and golang-golang-x-mod-dev, and no network.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { readLogHead } from "../../functions/features/log/head.ts";
import { checkpointOf, keyOf } from "../log/reading.ts";
import { startBackend } from "../support/backend.ts";
import { playDeucesWild, playHoldem } from "../support/rounds.ts";
import { growTo } from "./grow.ts";

const run = promisify(execFile);
const GO = { GO111MODULE: "off", GOPATH: "/usr/share/gocode", GOPROXY: "off", CGO_ENABLED: "0" };
const earlier = [];
let backend, program, player, rounds;

beforeAll(async () => {
  backend = await startBackend();
  program = join(backend.folder, "check");
  const source = fileURLToPath(new URL("check.go", import.meta.url));
  await run("go", ["build", "-o", program, source], { env: { ...process.env, ...GO } });
  player = await backend.player();
  rounds = [(await playHoldem(player)).round, (await playDeucesWild(player)).round];
  await backend.jobs.projector();
});
afterAll(() => backend.stop());

const proofs = () =>
  Promise.all(
    rounds.map(async ({ id, hash }) => ({ entry: hash, proof: (await player.get(`/rounds/${id}/evidence`)).logProof })),
  );

async function checkWithGo(changes = {}) {
  const input = { url: backend.url, key: await keyOf(backend), earlier, proofs: await proofs(), ...changes };
  const running = run(program);
  running.child.stdin.end(JSON.stringify(input));
  return Number((await running).stdout);
}

it("Go accepts the key, checkpoint, tiles, bundles and evidence's proofs of real play", async () => {
  expect(await checkWithGo()).toBe((await readLogHead(backend.db)).size);
});

it.each([255, 256, 257, 65_535, 65_536, 65_537])("and of %i entries, as extending each size before", async (size) => {
  earlier.push(await checkpointOf(backend));
  await growTo(backend, size);
  expect(await checkWithGo()).toBe(size);
});

it("Go refuses another entry, a changed checkpoint and a changed tile", async () => {
  const [{ proof }] = await proofs();
  await expect(checkWithGo({ proofs: [{ entry: "00".repeat(32), proof }] })).rejects.toThrow(
    "invalid transparency proof",
  );
  await expect(checkWithGo({ earlier: [earlier[1].replace("\n255\n", "\n254\n")] })).rejects.toThrow(
    "invalid signature",
  );
  const tile = join(backend.folder, "log/v1/log/tile/0/007");
  writeFileSync(tile, readFileSync(tile).reverse());
  await expect(checkWithGo()).rejects.toThrow(/inconsistent tile|not its leaf/);
});
