import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { croupier } from "../support/cli.ts";
import { dealHoldem, HEADS_UP, playDeucesWild, seatPlayers } from "../support/rounds.ts";
import { scratchFolder } from "../support/serve.ts";

const cwd = scratchFolder();
let [backend, ann, open] = [];

/** The words of `line`, and then those that hold spaces. */
async function run(line, ...rest) {
  const env = { CROUPIER_URL: backend.url, CROUPIER_TOKEN: await backend.staff.token() };
  return croupier([...line.split(" "), ...rest], { env, cwd });
}

beforeAll(async () => {
  backend = await startBackend({ config: { currencies: { mBTC: { decimals: 5 } } } });
  ann = await backend.player({ playerId: "ann", currency: "mBTC" });
  await playDeucesWild(ann);
  open = await dealHoldem(ann);
});
afterAll(async () => {
  await backend.stop();
  rmSync(cwd, { recursive: true });
});

it("prints a report in its currency's decimals, or for a spreadsheet", async () => {
  const [text, csv] = await Promise.all([
    run("report daily --currency mbtc"),
    run("report games --currency mBTC --csv"),
  ]);
  expect(text.stdout).toMatch(/^Croupier: Daily report, mBTC\n2027-03-10 \(UTC\), not final.*Deposits +1\.00000\n/s);
  expect(csv.stdout).toMatch(/\ndeuces-wild,Deuces Wild,standard-v1,.*,1,500,/);
});

it("lists the open rounds", async () => {
  expect((await run("all-rounds --status open")).stdout).toMatch(
    new RegExp(`\n.* ${open.id} .* playing +mBTC +0\\.01000 +- +ann\n$`),
  );
});

it("acts on a player, but not on a mistyped id, and finds the act afterwards with its reason", async () => {
  const [wrong, right] = await Promise.all(
    ["Ann", "ann"].map((id) => run(`player suspend ${id} --reason`, "A chargeback")),
  );
  expect([wrong.code, wrong.stderr]).toEqual([1, expect.stringContaining('Did you mean "ann"? Nothing was done')]);
  expect(right.stdout).toMatch(/^ann is suspended\./);
  expect((await run("events --type suspended")).stdout).toMatch(/Reason\n.* suspended +staff-1 +ann +A chargeback\n$/);
  expect((await run("player suspend Ann --unknown --reason Another")).stdout).toMatch(/^Ann is suspended\./);
});

it("closes a table, and switches all play off", async () => {
  const { table, path, players } = await seatPlayers(backend, 1);
  await run(`table close ${table.id} --reason Night`);
  expect(verdict(await players[0].tryPost(`${path}/placeAnte`, { ante: 1000 }))).toBe("409 table-closed");
  await run("play disable --reason Night");
  expect(verdict(await players[0].tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000 }))).toBe("409 game-disabled");
});

it("says which switch is still off when it turns another on", async () => {
  for (const which of ["", "--game deuces-wild "]) await run(`play disable ${which}--reason Night`);
  expect((await run("play enable --game holdem-bonus --reason Day")).stdout).toContain("over all play is still off");
  expect((await run("play enable --reason Day")).stdout).toBe(
    "All play is enabled. The switch of deuces-wild is still off.\n",
  );
});
