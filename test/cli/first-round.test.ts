import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { everything } from "../support/callers.ts";
import { BIN } from "../support/cli.ts";
import { scratchFolder, startServe } from "../support/serve.ts";

let folder;
let server;
beforeAll(async () => {
  // A project of its own, in which `npx croupier` finds our bin and the default data folder is not the developer's.
  folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), "{}");
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(BIN, join(folder, "node_modules/.bin/croupier"));
  server = await startServe(join(folder, ".croupier"));
});
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

it("docs/casinos/api.md plays both games, proves a round and funds a player", async () => {
  const page = readFileSync(new URL("../../docs/casinos/api.md", import.meta.url), "utf8");
  const script = [...page.matchAll(/```bash\n(.*?)```/gs)].map(([, block]) => block).join("");
  const env = { ...process.env, CROUPIER_URL: server.url, NO_COLOR: "1", FORCE_COLOR: "0", npm_config_offline: "true" };
  const { stdout } = await promisify(execFile)("bash", ["-eo", "pipefail", "-c", script], { cwd: folder, env });

  expect(stdout).not.toContain("undefined");
  expect(stdout).toContain("Verified: round");
  expect(stdout).toContain(`${server.url}/#token=`);
  const [guest] = /guest-\w+/.exec(stdout);
  const [hand, holdem] = await everything(server.staff, `/admin/players/${guest}/rounds`);
  expect([hand.status, holdem.status]).toEqual(["settled", "settled"]);
  const { wallet } = await server.staff.get(`/admin/players/${guest}/wallets/FUN`);
  expect(wallet).toMatchObject({
    balance: 100_000 - 3500 + holdem.seats[0].paid - 125 + hand.paid,
    meter: 0,
    inPlay: 0,
  });
  expect((await server.staff.get("/admin/players/p1/wallets/EUR")).wallet.balance).toBe(50_000);
});
