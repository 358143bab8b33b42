import { isAscii } from "node:buffer";
import { createHash, generateKeyPairSync } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { isManifest, verifyManifest } from "../../cli/books/verify-manifest.ts";
import { FORMATS } from "../../functions/core/formats.ts";
import { forgetExpiry, putExportJob, readExportJob } from "../../functions/features/exports/records.ts";
import { LINK_SECONDS } from "../../functions/store/file-store.ts";
import { deleteRecord, transact } from "../../functions/store/transaction.ts";
import { startBackend } from "../support/backend.ts";
import { everything, key, verdict } from "../support/callers.ts";
import { afterRestore } from "../support/integrity.ts";
import { playHoldem } from "../support/rounds.ts";
import { exported } from "./reading.ts";

const DAY = "2027-03-10";
const ORDER = { kind: "ledger", from: DAY, to: DAY };
const TEXTS = ["=1+1", 'a,"b"', "Zoë Żammit", "-5", "@cmd", "'=x", "O'Neil"];

it("keeps an id from being read as a number or a date, unless it would look the same", () => {
  const line = (playerId) => FORMATS.csv.lines(["day", "playerId"], [{ day: DAY, playerId }]);
  for (const id of ["007", "123456789012", "1e5", "1.50", "3-4", "1/2", "12:30", "50%", "Mar1", "true", "'007"])
    expect(line(id)).toBe(`${DAY},'${id}\r\n`);
  for (const id of ["0", "12345678901", "p007", "mark1", "acme:007", "4f4e4ead-4ba0"])
    expect(line(id)).toBe(`${DAY},${id}\r\n`);
});

describe("exports", () => {
  let backend;
  beforeAll(async () => {
    backend = await startBackend({ config: { significantWin: 2000, significantTransfer: 100_000 } });
    for (const playerId of TEXTS) {
      const { walletPath } = await backend.player({ playerId, balance: 10 });
      await backend.staff.post(`${walletPath}/adjust`, { amount: -3, reference: "r", reason: `${playerId}\nand more` });
    }
  });
  afterAll(() => backend.stop());

  it("write CSV for Excel, in which users' text stays text and amounts stay numbers", async () => {
    const { contents, rows } = await exported(backend, "significant-events", DAY, DAY, { format: "csv" });
    expect([...contents[0].subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(String(contents[0])).toMatch(/^\uFEFFat,day,type,[\w,]+\r\n.*\r\n$/s);
    const guarded = ["'=1+1", 'a,"b"', "Zoë Żammit", "'-5", "'@cmd", "''=x", "O'Neil"];
    const adjustments = rows.filter(({ type }) => type === "adjustment");
    expect(adjustments.map(({ playerId, reason, amount }) => [playerId, reason, amount]).sort()).toEqual(
      guarded.map((text) => [text, `${text}\nand more`, "-3"]).sort(),
    );
    const exact = await exported(backend, "balances", DAY);
    expect(exact.rows.map(({ playerId }) => playerId).sort()).toEqual(TEXTS.toSorted());
  });

  it("write JSON in ASCII, which no code page can spoil", async () => {
    const { job, contents, rows } = await exported(backend, "ledger", DAY, DAY, { playerId: "Zoë Żammit" });
    const manifest = readFileSync(join(backend.folder, "exports", job.id, "manifest.json"));
    const answer = Buffer.from((await backend.staff.tryGet(`/admin/exports/${job.id}`)).text);
    expect([contents[0], manifest, answer].map(isAscii)).toEqual([true, true, true]);
    for (const { playerId } of [rows[0], JSON.parse(manifest), JSON.parse(answer)]) expect(playerId).toBe("Zoë Żammit");
  });

  it("name who asked in the manifest, except in the one that a player is sent", async () => {
    const { job, manifest } = await exported(backend, "player-data", undefined, undefined, { playerId: "-5" });
    expect([job.requestedBy, manifest.requestedBy]).toEqual(["staff-1", "staff"]);
    expect((await exported(backend, "ledger", DAY)).manifest.requestedBy).toBe("staff-1");
  });

  it("write the header alone for a day with nothing, and say whether the period is final", async () => {
    const { contents, manifest } = await exported(backend, "rounds", "2027-03-01", "2027-03-01", { format: "csv" });
    expect(String(contents[0]).split("\r\n")).toHaveLength(2);
    expect(manifest).toMatchObject({ rows: 0, final: true, note: null });
    expect((await exported(backend, "rounds", DAY)).manifest).toMatchObject({
      final: false,
      note: expect.stringMatching(/not final/),
    });
  });

  it("are asked for by operators and auditors, once for a key, and read by all staff", async () => {
    const [cashier, auditor, once] = [backend.staffWith(["cashier"]), backend.staffWith(["auditor"]), key()];
    expect(verdict(await cashier.tryPost("/admin/exports", ORDER))).toBe("403 forbidden");
    const twins = await Promise.all([1, 2].map(() => auditor.tryPost("/admin/exports", ORDER, once)));
    await backend.jobs.exporter();
    const again = await auditor.tryPost("/admin/exports", ORDER, once);
    expect([...twins, again].map(({ status, text }) => [status, text])).toEqual(Array(3).fill([202, again.text]));
    expect(verdict(await auditor.tryPost("/admin/exports", { ...ORDER, kind: "rounds" }, once))).toBe(
      "422 idempotency-key-reused",
    );
    const listed = (await everything(cashier, "/admin/exports?limit=2")).map(({ id }) => id);
    expect(listed).toEqual([...new Set(listed)].sort().reverse());
    expect(listed[0]).toBe(again.body.id);
    expect(verdict(await cashier.tryGet("/admin/exports/x1"))).toBe("404 not-found");
    for (const wrong of [{ kind: "bets" }, { from: "2027-03-11" }, { to: "March" }, { format: "xlsx" }]) {
      expect(verdict(await auditor.tryPost("/admin/exports", { ...ORDER, ...wrong }))).toBe("400 invalid-request");
    }
  });

  it("give links that open only their own file, for a short time", async () => {
    const [{ url, sha256 }] = (await exported(backend, "ledger", DAY)).job.files;
    const content = Buffer.from(await (await fetch(url)).arrayBuffer());
    expect(createHash("sha256").update(content).digest("hex")).toBe(sha256);
    expect((await fetch(url.replace(/ledger-[^?]+/, "manifest.json"))).status).toBe(403);
    expect((await fetch(url.split("?")[0])).status).toBe(403);
    backend.advance(LINK_SECONDS + 1);
    expect((await fetch(url)).status).toBe(403);
  });

  it("have a manifest that fails for a changed figure, a changed or missing file, or another key", async () => {
    const { job, manifest } = await exported(backend, "ledger", DAY, DAY, { format: "csv" });
    const folder = join(backend.folder, "taken-away");
    cpSync(join(backend.folder, "exports", job.id), folder, { recursive: true });
    const answer = await backend.staff.get("/admin/exports/public-key");
    const failing = async (json, key = answer.publicKey) => {
      const { checks } = await verifyManifest(join(folder, "manifest.json"), json, key);
      return checks.filter(({ ok }) => !ok).map(({ name }) => name);
    };
    const [keyFile, { name }] = [join(folder, "key.json"), manifest.files[0]];
    writeFileSync(keyFile, JSON.stringify(answer));

    expect([manifest, answer, null].map(isManifest)).toEqual([true, false, false]);
    expect(await failing(Object.fromEntries(Object.entries(manifest).reverse()), keyFile)).toEqual([]);
    expect((await verifyManifest(join(folder, "manifest.json"), manifest, undefined)).checks[0].detail).toMatch(
      /No --key/,
    );
    expect(await failing({ ...manifest, totals: {} })).toEqual(["signature"]);
    expect(
      await failing(manifest, generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" })),
    ).toEqual(["signature"]);
    expect(await failing({ ...manifest, files: [{ ...manifest.files[0], name: "../keys.json" }] })).toEqual([
      "manifest",
    ]);
    await expect(failing(manifest, "no-such-file")).rejects.toMatchObject({ code: 2 });
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(",10,", ",11,"));
    expect(await failing(manifest)).toEqual([name]);
    rmSync(join(folder, name));
    expect(await failing(manifest)).toEqual([name]);
  });

  it("list the significant events, with who, when and why", async () => {
    backend.advance(86_400);
    const [day, staff] = ["2027-03-11", backend.staffWith(["operator", "cashier"], "olga")];
    const player = await backend.player({ playerId: "pia", balance: 1_000_000 });
    let round;
    do ({ round } = await playHoldem(player));
    while (round.seats[0].paid <= round.seats[0].staked);
    const [{ staked, paid }, { balance }] = [round.seats[0], await player.funds()];
    await staff.post(`${player.walletPath}/withdraw`, { amount: balance, reference: "all" });
    await staff.post(`/admin/rounds/${round.id}/void`, { reason: "A fault" });
    await staff.post("/admin/players/pia/setLimit", {
      currency: "EUR",
      kind: "loss",
      period: "day",
      amount: 5,
      reason: "Care",
    });
    await staff.post("/admin/players/pia/exclude", { days: 7, reason: "Asked" });
    await staff.post("/admin/games/deuces-wild/disable", { reason: "Repairs" });
    await staff.post("/admin/tables", { name: "High", currency: "EUR" });
    await backend.player({ currency: "FUN", balance: 1_000_000 });
    const changed = {
      significantWin: 2000,
      significantTransfer: 100_000,
      payTable: "not-so-ugly-v1",
      antePaysFrom: "flush",
    };
    await backend.another(changed);
    await backend.another(changed);

    const { rows, job } = await exported(backend, "significant-events", day, day, { reason: "Monthly audit" });
    const of = (wanted) => rows.filter(({ type }) => type === wanted);
    const byOlga = { actor: "staff", actorId: "olga", at: new Date(backend.clock.now).toISOString() };
    expect(of("large-deposit")).toMatchObject([{ playerId: "pia", amount: 1_000_000 }]);
    expect(of("large-withdrawal")).toMatchObject([
      { ...byOlga, amount: balance, before: { balance }, after: { balance: 0 } },
    ]);
    expect(of("large-win").at(-1)).toMatchObject({ roundId: round.id, amount: paid, game: "holdem-bonus" });
    expect(of("void")).toMatchObject([{ ...byOlga, playerId: "pia", reason: "A fault", amount: staked - paid }]);
    expect(of("negative-balance")).toMatchObject([{ ...byOlga, roundId: round.id, amount: staked - paid }]);
    expect(of("limit-set")).toMatchObject([{ ...byOlga, reason: "Care", after: { kind: "loss", amount: 5 } }]);
    expect(of("excluded")).toMatchObject([{ ...byOlga, playerId: "pia", reason: "Asked" }]);
    expect(of("game-disabled")).toMatchObject([{ ...byOlga, game: "deuces-wild", reason: "Repairs" }]);
    expect(of("table-opened")).toMatchObject([{ ...byOlga, after: { name: "High" } }]);
    expect(of("pay-table-changed")).toMatchObject([
      { game: "deuces-wild", before: { payTable: "standard-v1" }, after: { payTable: "not-so-ugly-v1" } },
      { game: "holdem-bonus", before: { antePaysFrom: "straight" }, after: { antePaysFrom: "flush" } },
    ]);
    expect(of("export")).toMatchObject([{ actorId: "staff-1", reference: job.id, reason: "Monthly audit" }]);
  });
});

it("deletes an export's files after exportDays, and keeps those of earlier releases", async () => {
  const backend = await startBackend({ config: { exportDays: 2 } });
  onTestFinished(() => backend.stop());
  const { db } = backend.runtime;
  const [earlier, { job }] = [(await exported(backend, "ledger", DAY)).job, await exported(backend, "ledger", DAY)];
  const stored = await readExportJob(db, earlier.id);
  await transact(db, [...putExportJob(db, { ...stored, expiresAt: undefined }, stored), forgetExpiry(db, stored)]);
  const stateOf = async ({ id }) => {
    await backend.jobs.exporter();
    const { status, files } = await backend.staffWith(["auditor"]).get(`/admin/exports/${id}`);
    return [status, files.length, readdirSync(join(backend.folder, "exports", id)).length];
  };
  expect(Date.parse(job.expiresAt) - Date.parse(job.finishedAt)).toBe(2 * 86_400_000);
  backend.advance(2 * 86_400 - 60);
  expect(await stateOf(job)).toEqual(["done", 2, 2]);
  backend.advance(60);
  expect(await stateOf(job)).toEqual(["expired", 0, 0]);
  expect(await stateOf(earlier)).toEqual(["done", 2, 2]);
});

it("deletes the files whose job a restore has lost, exportDays later, and no others", async () => {
  const backend = await startBackend({ config: { exportDays: 2 } });
  onTestFinished(() => backend.stop());
  const { db } = backend.runtime;
  const { job: lost } = await exported(backend, "ledger", DAY);
  const stored = await readExportJob(db, lost.id);
  await transact(db, [deleteRecord(db, { pk: "export#jobs", sk: lost.id }), forgetExpiry(db, stored)]);
  await afterRestore(backend.runtime);
  backend.advance(2 * 86_400 - 60);
  const { job: later } = await exported(backend, "ledger", DAY);
  const fileCounts = () => [lost, later].map(({ id }) => readdirSync(join(backend.folder, "exports", id)).length);
  expect(fileCounts()).toEqual([2, 2]);
  backend.advance(60);
  await backend.jobs.exporter();
  expect(fileCounts()).toEqual([0, 2]);
});
