import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { LONG_COMMITS, loadRecord } from "../../bench/export-record.ts";
import { dayOf, endOfDay, startOfDay } from "../../domain/calendar.ts";
import { exporter } from "../../functions/features/exports/job.ts";
import { LEASE_MS } from "../../functions/features/exports/lease.ts";
import { MAX_TRIES, runExports } from "../../functions/features/exports/worker.ts";
import { startBackend } from "../support/backend.ts";
import { exported, fetchExport, intercept, sum } from "./reading.ts";

const ZONE = "Europe/Malta";
const [FROM, TO] = ["2026-10-24", "2026-10-26"];
const ROUNDS = 365;
const SMALL = { pieceBytes: 8000, file: { rows: 150, bytes: 1 << 20, pieces: 200 } };

describe("a long export, across the night that the clocks go back", () => {
  let backend, loaded;
  const ask = async (kind, format = "csv") =>
    (await backend.staff.post("/admin/exports", { kind, from: FROM, to: TO, format })).id;
  const status = (id) => backend.staff.get(`/admin/exports/${id}`);
  const turn = (strides, runtime = backend.runtime) => {
    let left = strides;
    return runExports(runtime, () => --left <= 0, SMALL);
  };
  const withFiles = (changes) => {
    const { exportStorage } = backend.runtime;
    return { ...backend.runtime, exportStorage: { ...exportStorage, files: { ...exportStorage.files, ...changes } } };
  };

  beforeAll(async () => {
    backend = await startBackend({ config: { reportTimeZone: ZONE } });
    const period = { from: startOfDay(FROM, ZONE), to: endOfDay(TO, ZONE) };
    loaded = await loadRecord(backend.runtime, { rounds: ROUNDS, players: 2, ...period });
  });
  afterAll(() => backend.stop());

  it("has each round once, across 1 MB pages, turns and files", async () => {
    let cutShort = 0;
    const stepAside = intercept(backend.db, async (_command, input, send) => {
      const result = await send();
      if (input.IndexName && result.output.LastEvaluatedKey && result.output.Count < input.Limit) cutShort++;
      return result;
    });
    const id = await ask("rounds");
    const progress = [];
    while ((await turn(350)).done.length === 0) progress.push((await status(id)).progress);
    stepAside();

    expect(cutShort).toBeGreaterThan(0);
    expect(progress.length).toBeGreaterThan(2);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    const { rows, manifest } = await fetchExport(backend, id);
    expect(rows.map(({ roundId }) => roundId)).toEqual(loaded.roundIds);
    expect(manifest).toMatchObject({ rows: ROUNDS, totals: { EUR: { staked: loaded.staked, paid: loaded.paid } } });
    expect(manifest.files.length).toBeGreaterThan(1);
    expect(rows.every(({ at, day }) => dayOf(Date.parse(at), ZONE) === day)).toBe(true);
    const longDay = await exported(backend, "rounds", "2026-10-25");
    expect(longDay.rows).toHaveLength(125);
    expect(longDay.manifest).toMatchObject({
      firstMoment: "2026-10-24T22:00:00.000Z",
      lastMoment: "2026-10-25T22:59:59.999Z",
    });
  });

  it("goes on within one wallet's history", async () => {
    const id = await ask("balances", "jsonl");
    let turns = 1;
    while ((await turn(1)).done.length === 0) turns++;
    const { rows } = await fetchExport(backend, id);
    expect(turns).toBeGreaterThan(rows.length + 1);
    expect(rows).toHaveLength(2);
    expect(["staked", "paid", "adjustments"].map((name) => sum(rows, name))).toEqual([
      loaded.staked,
      loaded.paid,
      LONG_COMMITS,
    ]);
  });

  it("is taken over from a worker that hangs, whose late writes then count for nothing", async () => {
    const id = await ask("significant-events", "jsonl");
    const { put } = backend.runtime.exportStorage.files;
    let pieces = 0;
    const hanging = withFiles({
      async put(...piece) {
        if (++pieces === 2) {
          expect(await runExports(backend.runtime, () => false)).toEqual({ done: [], failed: [] });
          backend.advance(LEASE_MS / 1000 + 1);
          expect((await runExports(backend.runtime, () => false)).done).toEqual([id]);
        }
        return put(...piece);
      },
    });
    expect((await turn(Infinity, hanging)).done).toEqual([]);
    const { rows } = await fetchExport(backend, id);
    const references = rows.filter(({ type }) => type === "adjustment").map(({ reference }) => reference);
    expect(references).toEqual(Array.from({ length: LONG_COMMITS }, (_, index) => `a${index}`));
  });

  it("fails with a reason when its files can never be stored", async () => {
    const { id } = await backend.staff.post("/admin/exports", { kind: "ledger", from: "2020-01-01", to: "2020-01-01" });
    const broken = withFiles({ put: () => Promise.reject(new Error("no space")) });
    for (let tries = 0; tries < MAX_TRIES; tries++) expect((await turn(Infinity, broken)).failed).toEqual([]);
    expect((await turn(Infinity, broken)).failed).toEqual([id]);
    expect(await status(id)).toMatchObject({ status: "failed", reason: expect.stringContaining("again"), files: [] });
  });

  it("rings an alarm when it fails, and not before", async () => {
    const { id } = await backend.staff.post("/admin/exports", { kind: "ledger", from: "2020-01-02", to: "2020-01-02" });
    const broken = withFiles({ put: () => Promise.reject(new Error("no space")) });
    for (let tries = 0; tries <= MAX_TRIES; tries++)
      await exporter.run(broken, { lane: "", budgetMs: 9000, measure() {} });
    expect(backend.logs.filter(({ alarm }) => alarm)).toMatchObject([{ alarm: "ExportsFailed", exportIds: [id] }]);
  });
});
