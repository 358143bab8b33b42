import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyManifest } from "../../cli/books/verify-manifest.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { isLive } from "../../domain/round.ts";
import { runAudit } from "../../functions/features/audit/standing.ts";
import { workOutbox } from "../../functions/features/wallets/worker.ts";
import { loadIntegrity } from "../../functions/system.ts";
import { exported, sum } from "../books/reading.ts";
import { caller, everything } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { owedFor } from "../support/oracle.ts";
import { atRound } from "../support/rounds.ts";
import { savedJson, savedPath, savedReleases, THIS_RELEASE, upgradeFrom } from "./release.ts";

const walletPath = ({ playerId, currency }) => `/admin/players/${encodeURIComponent(playerId)}/wallets/${currency}`;
const failed = ({ checks }) => checks.filter(({ ok }) => !ok);

it("has a saved log of the version in package.json", () => {
  expect(savedReleases()).toContain(THIS_RELEASE);
});

describe.each(savedReleases())("what release %s left behind", (release) => {
  const facts = savedJson(release, "facts.json");
  const manifest = savedJson(release, "export", "manifest.json");

  async function expectAllEnded(backend) {
    for (const { id } of facts.rounds) {
      const { round, verification } = await backend.staff.get(`/admin/rounds/${id}`);
      expect([id, isLive(round), failed(verification)]).toEqual([id, false, []]);
      if (round.status !== "settled" || !round.seats) continue;
      const bets = round.seats.map((seat) => seat.bets);
      const won = round.seats.map((seat) => seat.paid - (seat.anteReturned ? seat.bets.ante : 0));
      expect(won).toEqual(owedFor(round.fairness, bets, round.rules === "multiplayer"));
    }
    for (const name of Object.keys(facts.config.platforms ?? {})) {
      backend.clock.now += 60_000;
      await workOutbox(backend.runtime, name);
      expect((await backend.staff.get(`/admin/platforms/${name}/transactions`)).items).toEqual([]);
    }
    expect((await reconcile(backend.runtime)).differences).toEqual([]);
    // What was saved as pending is rightly called old once days have been skipped.
    expect(backend.errors.filter(([, facts]) => facts?.alarm !== "PlatformTransactionOld")).toEqual([]);
  }

  const walletsOf = ({ staff }) =>
    Promise.all(facts.wallets.map(async ({ wallet }) => (await staff.get(walletPath(wallet))).wallet));

  it("has an evidence file and an export that still verify", async () => {
    expect(verifyEvidence(savedJson(release, "evidence.json"))).toMatchObject({ ok: true });
    const path = savedPath(release, "export", "manifest.json");
    expect(await verifyManifest(path, manifest, facts.publicKey)).toMatchObject({ ok: true });
  });

  describe("with its players back", () => {
    let backend;
    const playerOf = (playerId) =>
      caller(backend.url, facts.wallets.find(({ wallet }) => wallet.playerId === playerId).token);

    beforeAll(async () => {
      backend = await upgradeFrom(release);
    });
    afterAll(() => backend.stop());

    it("reconciles as it was loaded, with the same wallets", async () => {
      expect(await reconcile(backend.runtime)).toMatchObject({ differences: [], rounds: facts.rounds.length });
      expect(await walletsOf(backend)).toMatchObject(facts.wallets.map(({ wallet }) => wallet));
    });

    it("keeps its receipts, references, limits and exclusion", async () => {
      for (const { playerId, path, body, headers, status, answer } of facts.answers) {
        const who = playerId === null ? backend.staff : playerOf(playerId);
        expect(await who.tryPost(path, body, headers)).toMatchObject({ status, body: answer });
      }
      expect(await walletsOf(backend)).toMatchObject(facts.wallets.map(({ wallet }) => wallet));
    });

    it("names its players when staff mistype their ids", async () => {
      const { body } = await backend.staff.tryPost("/admin/players/LÍMITED/exclude", { days: 1, reason: "A test" });
      expect(body).toMatchObject({ status: 400, similarIds: ["limited"] });
    });

    it("gives the same report and export of its final day", async () => {
      const { day, currency } = facts.report;
      expect(await backend.staff.get(`/admin/reports/daily?day=${day}&currency=${currency}`)).toMatchObject(
        facts.report,
      );
      const { rows } = await exported(backend, manifest.kind, day, day, { format: "csv" });
      const saved = manifest.files.map(({ name }) => readFileSync(savedPath(release, "export", name)));
      expect(rows).toMatchObject(saved.flatMap((bytes) => parse(bytes, { bom: true, columns: true })));
    });

    it.each(Object.keys(facts.config.platforms ?? {}))("has %s's play in its statement", async (platform) => {
      const [first, last] = [facts.report.day, facts.savedAt.slice(0, 10)];
      const { rows } = await backend.staff.get(`/admin/platforms/${platform}/statement?month=${first.slice(0, 7)}`);
      const seats = (await exported(backend, "rounds", first, last, { platform })).rows;
      expect(sum(rows, "staked")).toBeGreaterThan(0);
      expect(sum(rows, "ggr")).toBe(sum(seats, "staked") - sum(seats, "paid"));
    });

    it("shows every round as it stood, and verifies it", async () => {
      for (const { version, hash, ...saved } of facts.rounds) {
        const { round, steps, verification } = await backend.staff.get(`/admin/rounds/${saved.id}`);
        expect(round).toMatchObject(saved);
        // Looking at a round pays its unpaid seats, which adds steps.
        expect([steps[version - 1].round.hash, failed(verification)]).toEqual([hash, []]);
      }
    });

    it("lets the old tokens play every open round to its end", async () => {
      for (let moved = true; moved; ) {
        moved = false;
        for (const { wallet } of facts.wallets.filter(({ wallet }) => wallet.inPlay > 0)) {
          const player = playerOf(wallet.playerId);
          for (const round of (await everything(player, "/rounds")).filter(({ actions }) => actions.length > 0)) {
            const action = ["deal", "bet", "draw"].find((each) => round.actions.includes(each));
            await player.post(`${atRound(round)}/${action}`, action === "bet" ? { street: round.street } : {});
            moved = true;
          }
        }
      }
      expect((await walletsOf(backend)).filter(({ inPlay }) => inPlay !== 0)).toEqual([]);
      await expectAllEnded(backend);
    });
  });

  it("is finished by the timekeeper alone when no one comes back", async ({ onTestFinished }) => {
    const backend = await upgradeFrom(release);
    onTestFinished(backend.stop);
    do backend.clock.now += 25 * 3_600_000;
    while ((await backend.jobs.timekeeper()).done > 0);
    expect((await walletsOf(backend)).filter(({ meter, inPlay }) => meter !== 0 || inPlay !== 0)).toEqual([]);
    await backend.jobs.projector();
    // A false alarm of the audit's would be among the errors.
    await runAudit(backend.runtime, await loadIntegrity(), Infinity);
    await expectAllEnded(backend);
  });
});
