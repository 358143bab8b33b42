import { describe, expect, it, onTestFinished } from "vitest";
import { loadRecord } from "../../bench/export-record.ts";
import { startBackend } from "../support/backend.ts";
import { dealShared, playHoldem, seatPlayers, showDownShared } from "../support/rounds.ts";
import { deploy } from "./lambda.ts";
import { exported, sum } from "./reading.ts";

const DAY_MS = 86_400_000;

/** The monitor's handler reads the real clock, so the record ends yesterday. */
async function record(rig = undefined) {
  const today = Date.now() - (Date.now() % DAY_MS);
  const backend = await startBackend({ start: today });
  onTestFinished(() => backend.stop());
  const plan = { rounds: 60, players: 3, from: today - 3 * DAY_MS, to: today - 1, rig };
  return { backend, loaded: await loadRecord(backend.runtime, plan) };
}

const rtp = (backend, currency = "EUR") =>
  backend.staffWith(["cashier"]).get(`/admin/reports/rtp?currency=${currency}`);

async function breachesRecorded(backend) {
  const { rows } = await exported(
    backend,
    "significant-events",
    new Date(backend.clock.now).toISOString().slice(0, 10),
  );
  return rows.filter(({ type }) => type === "rtp-breach");
}

describe("the RTP report and its monitor", () => {
  it("stay quiet on honest play, judge shared tables apart, and say that the sample is small", async () => {
    const { backend, loaded } = await record();
    await playHoldem(await backend.player(), { ante: 1000, bonus: 100 });
    const table = await seatPlayers(backend, 2);
    await showDownShared(table, await dealShared(table));

    const { breach, lines } = await rtp(backend);
    expect(breach).toBe(false);
    expect(lines.map(({ game, bet, shared, rounds, units }) => [game, bet, shared, rounds, units])).toEqual([
      ["deuces-wild", "main", false, 60, 30_000],
      ["holdem-bonus", "main", false, 1, 1000],
      ["holdem-bonus", "bonus", false, 1, 100],
      ["holdem-bonus", "main", true, 1, 2000],
    ]);
    const [machine] = lines;
    expect(machine).toMatchObject({ status: "too-few-rounds", staked: loaded.staked, paid: loaded.paid });
    expect(machine.actual).toBeCloseTo(loaded.paid / loaded.staked, 12);
    expect(machine.days).toHaveLength(3);
    expect(sum(machine.days, "rounds")).toBe(60);
    expect(machine).toMatchObject(machine.days[2].cumulative);
    expect(machine.days[0].cumulative.highest).toBeGreaterThan(machine.highest);
    expect(await rtp(backend, "GBP")).toMatchObject({ lines: [], note: expect.stringContaining("No play in GBP") });
    expect(await backend.jobs.monitor()).toEqual([]);
    expect(await breachesRecorded(backend)).toEqual([]);
  });

  it("flag a game that overpays, as a metric and once a day as a significant event", async () => {
    const { backend } = await record((drawn) => ({ ...drawn, paid: drawn.paid + 50_000 }));
    expect(await rtp(backend)).toMatchObject({ breach: true, lines: [{ status: "overpaying" }] });
    await backend.jobs.monitor();
    await backend.jobs.monitor();
    expect(await breachesRecorded(backend)).toMatchObject([
      { actor: "system", currency: "EUR", game: "deuces-wild", reason: expect.stringContaining("luck could explain") },
    ]);
    const invoke = await deploy(backend, "Monitor");
    expect((await invoke()).metrics.RtpBreach).toBe(1);
  });
});
