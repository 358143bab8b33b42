import { createHash } from "node:crypto";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { isSignedBy, parseCheckpoint, parseKeys } from "../../domain/log/checkpoint.ts";
import { checkLogProof, formatProof, parseProof } from "../../domain/log/proof.ts";
import { hashesIn, parseTilePath, tilePath, tilesAdded } from "../../domain/log/tiles.ts";
import { consistencyPath, inclusionPath, isExtension, isIncluded } from "../../domain/log/tree.ts";
import { signerOf } from "../../functions/features/log/signer.ts";
import { rootsOf } from "../simulation/log-oracle.ts";
import { isConsistent } from "../support/witness.ts";

const SIZES = [1, 2, 3, 7, 255, 256, 257, 511, 512, 513, 65_535, 65_536, 65_537, 65_793];
const entries = Array.from({ length: SIZES.at(-1) }, (_, n) => createHash("sha256").update(`${n}`).digest());
const rootAt = rootsOf(entries.map((entry) => entry.toString("hex")));
const headAt = (size) => ({ size, root: Buffer.from(rootAt(size), "base64") });

const files = new Map();
let reads = 0;
const source = async (tile) => {
  reads++;
  return files.get(tilePath(tile));
};

beforeAll(async () => {
  for (const [step, size] of SIZES.entries()) {
    const before = SIZES[step - 1] ?? 0;
    for (const { tile, bytes } of await tilesAdded(source, before, entries.slice(before, size))) {
      files.set(tilePath(tile), bytes);
    }
  }
});

describe("the tree", () => {
  it.each(SIZES)("of %i entries has RFC 6962's root, and proves its entries from two tiles a level", async (size) => {
    const head = headAt(size);
    expect(Buffer.from(await hashesIn(source, size)([0, size]))).toEqual(head.root);
    for (const index of new Set([0, size >> 1, size - 1])) {
      reads = 0;
      const path = await inclusionPath(hashesIn(source, size), index, size);
      expect(reads).toBeLessThanOrEqual(2 * Math.ceil(Math.log2(size + 1) / 8));
      expect(isIncluded(entries[index], index, path, head)).toBe(true);
      expect(isIncluded(entries.at(index - 1), index, path, head)).toBe(false);
      expect(isIncluded(entries[index], index + 1, path, head)).toBe(false);
    }
  });

  it("extends each of its earlier sizes, and no other tree", async () => {
    for (const later of [3, 256, 513, 65_536, 65_793]) {
      const hashes = hashesIn(source, later);
      for (const earlier of [0, ...SIZES]) {
        expect(await isExtension(hashes, headAt(earlier), headAt(later))).toBe(earlier <= later);
        const forged = { size: earlier, root: headAt(9).root };
        expect(await isExtension(hashes, forged, headAt(later))).toBe(false);
      }
      expect(await isExtension(hashes, headAt(2), { size: later, root: headAt(9).root })).toBe(false);
    }
  });

  it("proves that to a witness, by RFC 6962's consistency proof", async () => {
    const sizes = [4, 5, 6, 8, ...SIZES];
    for (const later of SIZES) {
      const hashes = hashesIn(source, later);
      for (const earlier of sizes.filter((size) => size <= later)) {
        const path = (await consistencyPath(hashes, earlier, later)).map((hash) => Buffer.from(hash));
        expect(isConsistent(headAt(earlier), headAt(later), path), `${earlier} to ${later}`).toBe(true);
        expect(isConsistent({ size: earlier, root: headAt(9).root }, headAt(later), path)).toBe(false);
      }
    }
  });

  it("names its tiles in one way only", () => {
    const tile = { level: 1, index: 1_234_067, width: 8 };
    expect(tilePath(tile)).toBe("tile/1/x001/x234/067.p/8");
    expect(parseTilePath("tile/1/x001/x234/067.p/8")).toEqual(tile);
    expect(parseTilePath("tile/entries/005")).toEqual({ level: "entries", index: 5, width: 256 });
    for (const other of ["0/5", "0/x000/005", "0/005.p/0", "0/005.p/256", "0/005.p/08", "00/005", "0/../005"]) {
      expect(parseTilePath(`tile/${other}`), other).toBeNull();
    }
  });
});

describe("a proof", () => {
  const [signer, stranger] = ["ours", "theirs"].map((secret) => signerOf(secret, "example.com/log"));
  const hash = entries[5].toString("hex");
  const proofBy = async ({ sign }) => formatProof(5, await inclusionPath(hashesIn(source, 7), 5, 7), sign(headAt(7)));

  it("holds under the key that signed it, whoever else has signed too", async () => {
    const witnessed = `${await proofBy(stranger)}${signer.sign(headAt(7)).split("\n\n")[1]}`;
    expect(await checkLogProof(witnessed, hash, signer.key)).toMatchObject({ ok: true, index: 5, size: 7 });
    expect(await checkLogProof(await proofBy(stranger), hash, signer.key)).toEqual({ ok: false, fault: "not-signed" });
    expect(await checkLogProof(witnessed, "0".repeat(64), signer.key)).toEqual({ ok: false, fault: "not-included" });
    expect(await checkLogProof(witnessed, hash, `x${signer.key}`)).toEqual({ ok: false, fault: "bad-key" });
  });

  it("may have an extra line, and 16 signatures of post-quantum size", async () => {
    const large = `— ${"pq.example/".repeat(20)} ${Buffer.alloc(5004, 1).toString("base64")}\n`;
    const withExtra = async (line) => (await proofBy(signer)).replace("\n", `\n${line}\n`) + large.repeat(16);
    expect((await checkLogProof(await withExtra("extra aGk="), hash, signer.key)).ok).toBe(true);
    for (const line of ["extra not base64", "extra aGk=\nextra aGk="])
      expect(parseProof(await withExtra(line))).toBeNull();
  });

  it("fails, and never throws, when any character is changed", async () => {
    const proof = await proofBy(signer);
    const change = fc.tuple(fc.nat(proof.length - 1), fc.constantFrom("", "A", "7", "=", "\n", " ", "é"));
    for (const [at, text] of fc.sample(change, { seed: 1, numRuns: 400 })) {
      const changed = proof.slice(0, at) + text + proof.slice(at + 1);
      expect((await checkLogProof(changed, hash, signer.key)).ok, changed).toBe(changed === proof);
    }
    expect(parseProof("x".repeat(1e6))).toBeNull();
    const resized = parseCheckpoint(signer.sign(headAt(7)).replace("\n7\n", "\n8\n"));
    expect(await isSignedBy(resized, parseKeys(signer.key))).toBe(false);
  });
});
