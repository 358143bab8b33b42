import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { localRuntime } from "../../cli/local/backend.ts";
import { SYSTEM } from "../../functions/core/commands/execute.ts";
import { moveMoney } from "../../functions/features/cashier/move-money.ts";
import { recordSettings } from "../../functions/features/deployment/settings.ts";
import { runExports } from "../../functions/features/exports/worker.ts";
import { progressOf } from "../../functions/features/reports/days.ts";
import { follower } from "../../functions/features/reports/projector/follow.ts";
import { parseConfig } from "../../functions/setup.ts";
import { SHARDS } from "../../functions/store/tables.ts";
import { startBackend } from "../support/backend.ts";
import { scan } from "../support/tables.ts";
import { savedJson, tablesOf } from "./release.ts";

const BUILT = { ...SHARDS };
afterEach(() => Object.assign(SHARDS, BUILT));

const deposit = { type: "deposit", amount: 100, reference: "after the change" };
const WORK = {
  "a start": recordSettings,
  "a command": (runtime) => moveMoney(runtime, { actor: SYSTEM }, { playerId: "ann", currency: "EUR" }, deposit),
  "the projector": (runtime) => follower(runtime, 1000)(),
  "a report": progressOf,
  "the exporter": (runtime) => runExports(runtime, () => false),
};

const contentsOf = (db) => Promise.all([scan(db, "events"), scan(db, "state")]);
const hasCounts = async (db) => (await scan(db, "state")).some(({ pk }) => pk === "layout#shards");

describe.each([
  ["today's tables", true, () => startBackend()],
  ["the tables of 0.1.0, which do not hold their counts,", false, () => tablesOf("0.1.0")],
])("%s under a build with other shard counts", (_name, holdsCounts, open) => {
  let tables;
  beforeAll(async () => {
    tables = await open();
  });
  afterAll(() => tables.stop());

  /** A database object of its own, as a new process has: the counts are checked once for each. */
  function newProcess() {
    const config = parseConfig(holdsCounts ? {} : savedJson("0.1.0", "facts.json").config);
    const keys = tables.keys ?? savedJson("0.1.0", "test-keys.json");
    return localRuntime({ db: { ...tables.db }, config, keys, url: "http://127.0.0.1" });
  }

  it.each(Object.keys(BUILT))("refuse all work when the %s shards differ, and stay as they were", async (name) => {
    expect(await hasCounts(tables.db)).toBe(holdsCounts);
    const before = await contentsOf(tables.db);
    SHARDS[name] = 2 * BUILT[name];
    const message = `written with ${BUILT[name]} ${name} shards, and this build has ${SHARDS[name]}`;
    for (const [what, work] of Object.entries(WORK)) await expect(work(newProcess()), what).rejects.toThrow(message);
    expect(await contentsOf(tables.db)).toEqual(before);
  });

  it("work again once the counts are set back, and hold them from then on", async () => {
    await recordSettings(newProcess());
    expect(await hasCounts(tables.db)).toBe(true);
  });
});

it("lets new tables take any counts, and holds later builds to those", async ({ onTestFinished }) => {
  SHARDS.time = 2 * BUILT.time;
  const backend = await startBackend();
  onTestFinished(backend.stop);
  Object.assign(SHARDS, BUILT);
  await expect(backend.another()).rejects.toThrow(`written with ${2 * BUILT.time} time shards`);
});
