import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyManifest } from "../../cli/books/verify-manifest.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { startBackend } from "../support/backend.ts";
import { croupier } from "../support/cli.ts";
import { playHoldem } from "../support/rounds.ts";
import { holds } from "./seeded.ts";

let folder;
let evidence;
let manifest;
let backend;

beforeAll(async () => {
  backend = await startBackend();
  folder = backend.folder;
  evidence = await backend.staff.get(`/admin/rounds/${(await playHoldem(await backend.player())).round.id}/evidence`);
  const { files } = await backend.staff
    .post("/admin/exports", { kind: "rounds", from: "2027-03-10", to: "2027-03-10" })
    .then(({ id }) => backend.jobs.exporter().then(() => backend.staff.get(`/admin/exports/${id}`)));
  for (const { name, url } of files)
    writeFileSync(join(folder, name), Buffer.from(await (await fetch(url)).arrayBuffer()));
  manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
});
afterAll(() => backend.stop());

const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);
const ODD = [Infinity, -Infinity, "\ud800", { "\udc00": 1 }, nested(5000), 2 ** 53, -1, 1.5, "", null, [], {}];
const oddValue = fc.oneof(
  fc.nat(ODD.length - 1).map((place) => () => ODD[place]),
  fc.jsonValue({ maxDepth: 2 }).map((value) => () => value),
);

function placesIn(holder) {
  const members = typeof holder === "object" && holder !== null ? Object.keys(holder) : [];
  return members.flatMap((name) => [[holder, name], ...placesIn(holder[name])]);
}

/** A copy with one value, at any depth, replaced by another. */
function damaged(file, place, value) {
  const copy = structuredClone(file);
  const places = placesIn(copy);
  const [holder, name] = places[place % places.length];
  fc.pre(value === ODD[4] || JSON.stringify(holder[name]) !== JSON.stringify(value));
  holder[name] = value;
  return copy;
}

describe("any one value replaced by anything else", () => {
  it("fails evidence, and throws nothing", () => {
    expect(verifyEvidence(evidence).ok).toBe(true);
    holds(300, fc.noBias(fc.nat()), oddValue, (place, value) => {
      expect(verifyEvidence(damaged(evidence, place, value())).ok).toBe(false);
    });
  });

  it("fails a manifest before any file is read, and throws nothing", async () => {
    const path = join(folder, "manifest.json");
    expect((await verifyManifest(path, manifest)).ok).toBe(true);
    const verifications = [];
    holds(300, fc.noBias(fc.nat()), oddValue, (place, value) => {
      verifications.push(verifyManifest(path, damaged(manifest, place, value())));
    });
    for (const verification of await Promise.all(verifications))
      expect(verification).toMatchObject({ ok: false, checks: [{ ok: false }] });
  });
});

describe("croupier verify, in a heap of 256 MB, refuses in a line or two", () => {
  const empties = (count) => Array(count).fill({});
  const withField = (file, text) => JSON.stringify(file).replace("{", `{"extra":${text},`);

  it.each([
    ["330,000 empty commits", () => JSON.stringify({ ...evidence, commits: empties(330_000) }), "more values"],
    [
      "200,000 empty commits",
      () => JSON.stringify({ ...evidence, commits: empties(200_000) }),
      "commits: must have at most",
    ],
    ["a huge deck", () => JSON.stringify({ ...evidence, deck: Array(400_000).fill(0) }), "deck: must have at most"],
    [
      "as many faults as the limits let through",
      () =>
        JSON.stringify({
          ...evidence,
          commits: [...empties(4982), ...Array(17).fill({ events: empties(5000) })],
          ledger: empties(5000),
        }),
      "commits.0.",
    ],
    [
      "a manifest of 200,000 files",
      () => JSON.stringify({ ...manifest, files: empties(200_000) }),
      "files: must have at most",
    ],
    ["a manifest with 1e999", () => withField(manifest, "1e999"), "extra: is too large a number"],
  ])("%s", async (_, text, words) => {
    const env = { NODE_OPTIONS: "--max-old-space-size=256" };
    const { code, stdout, stderr } = await croupier(["verify", "-"], { input: text(), env });
    expect([1, 2]).toContain(code);
    expect(stdout + stderr).toContain(words);
    expect((stdout + stderr).trim().split("\n").length).toBeLessThanOrEqual(2);
  });

  it("an export's own file, and points to the manifest", async () => {
    const { code, stderr } = await croupier(["verify", join(folder, manifest.files[0].name)]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("name the manifest.json")]);
  });
});
