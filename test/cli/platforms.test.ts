import { createHmac } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { newKeyPair } from "../platforms/casino.ts";
import { croupier } from "../support/cli.ts";
import { scratchFolder, startServe } from "../support/serve.ts";

const PUBLIC_URL = "https://test.studio.example";
const scratch = scratchFolder();
const [data, file] = [join(scratch, "data"), join(scratch, "acme.json")];

let server;
beforeAll(async () => {
  server = await startServe(data, ["--public-url", `${PUBLIC_URL}/`]);
});
afterAll(async () => {
  await server.stop();
  rmSync(scratch, { recursive: true, force: true });
});

const platform = (args, options) => croupier(["platform", ...args, "--data", data], options);
const change = (args, options) => platform([...args, "--reason", "As agreed"], options);

it("adds a platform from a file, changes it, and prints the server's public addresses for it", async () => {
  const settings = { protocol: "hub88", operatorId: 1, walletUrl: "https://wallet.example" };
  writeFileSync(file, JSON.stringify({ ...settings, publicKey: newKeyPair().publicKey }));
  expect((await change(["configure", "acme", file])).stdout).toBe("The settings of acme are at version 1.\n");

  const { stdout: shown } = await platform(["show", "acme"]);
  writeFileSync(file, shown.replace('"timeoutSeconds": 5', '"timeoutSeconds": 3'));
  await change(["configure", "acme", file, "--if-version", "1"]);
  const [stale] = await Promise.all([
    change(["configure", "acme", file, "--if-version", "1"]),
    change(["suspend", "acme"]),
    change(["secret", "acme"], { input: "a-shared-secret\n" }),
  ]);
  expect(stale).toMatchObject({ code: 1, stderr: expect.stringContaining("settings-changed") });

  const [list, changes, connection] = await Promise.all(
    [["list"], ["changes", "acme"], ["connection", "acme"]].map((args) => platform(args)),
  );
  expect(list.stdout).toMatch(/acme +hub88 +api +suspended +ok +0 +0/);
  expect(changes.stdout).toContain("configured by local: As agreed\n  timeoutSeconds: 5 -> 3\n");
  expect(changes.stdout).toContain("secret-set by local");
  expect(connection.stdout).toContain(`  ${PUBLIC_URL}/v1/platforms/acme/game/url\n`);
  expect(connection.stdout).toContain("-----BEGIN PUBLIC KEY-----");
});

it("reads a secret that PowerShell saved as UTF-16, and refuses one in an unknown code page", async () => {
  const settings = { protocol: "softswiss", casinoId: "1", walletUrl: "https://wallet.example" };
  await server.staff.post("/admin/platforms/dock/configure", { settings, reason: "As agreed" });
  const [, refused] = await Promise.all([
    change(["secret", "dock"], { input: Buffer.from("\uFEFFa-shared-secret\r\n", "utf16le") }),
    change(["secret", "dock"], { input: Buffer.from("un-secret-partagé", "latin1") }),
  ]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("not UTF-8") });

  const body = JSON.stringify({ casino_id: "1", games: ["deuces-wild"], currencies: ["EUR"] });
  const headers = { "x-request-sign": createHmac("sha256", "a-shared-secret").update(body).digest("hex") };
  const answer = await fetch(`${server.url}/v1/platforms/dock/bet/levels`, { method: "POST", body, headers });
  expect(answer.status).toBe(200);
});

it("grants, lists and cancels free rounds", async () => {
  await server.player({ playerId: "lucky" });
  const run = async (...args) => (await croupier(["free-rounds", ...args, "--data", data])).stdout;
  const terms = "--currency EUR --game deuces-wild --count 20 --stake 125 --reference welcome --reason Spring";
  const granted = await run("grant", "lucky", ...terms.split(" "), "--expires", "2099-03-31T22:00:00Z");
  const [, id] = /^(\w{32}) +deuces-wild +EUR +1\.25 +20 of 20 .* active$/m.exec(granted);
  expect(await run("list", "lucky")).toBe(granted);
  expect(await run("cancel", id, "--reason", "Sent twice")).toMatch(/0 of 20 .* cancelled/);
});

it("launches players at the public address", async () => {
  const { launchUrl } = await server.staff.post("/admin/sessions", { playerId: "p1", currency: "EUR" });
  expect(new URL(launchUrl).origin).toBe(PUBLIC_URL);
});
