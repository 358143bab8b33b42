import { describe, expect, it } from "vitest";
import { verifyWitnesses } from "../../domain/audit/logged.ts";
import { parseCheckpoint } from "../../domain/log/checkpoint.ts";
import { judgeByPolicy, parsePolicy } from "../../domain/log/policy.ts";
import { formatProof } from "../../domain/log/proof.ts";
import { signerOf } from "../../functions/features/log/signer.ts";
import { createWitness } from "../support/witness.ts";

const [log, otherLog] = ["ours", "theirs"].map((secret) => signerOf(secret, "example.com/log"));
const witnesses = Object.fromEntries([..."abcxy"].map((name) => [name, createWitness(name)]));
const { a, b } = witnesses;
const bare = log.sign({ size: 1, root: Buffer.alloc(32) });
const text = `${bare.split("\n\n")[0]}\n`;
const cosigned = (names) => bare + [...names].map((name) => witnesses[name].cosign(text)).join("");

const POLICY = `# Two of the first three, and one of the others.
log ${log.key} https://example.com/log

${Object.values(witnesses)
  .map(({ name, key }) => `witness ${name} ${key}`)
  .join("\n")}
group first 2 a b c
group second any x y
group both all first second
quorum both
`;
const judged = (note, policy = POLICY) => judgeByPolicy(parseCheckpoint(note), parsePolicy(policy));

describe("a policy", () => {
  it.each([
    ["abx", true],
    ["ycb", true],
    ["abcxy", true],
    ["abc", false],
    ["axy", false],
    ["aax", false],
    ["", false],
  ])("finds that the cosignatures of '%s' meet its quorum: %s", async (names, ok) => {
    expect((await judged(cosigned(names))).ok).toBe(ok);
  });

  it("refuses another log, and a false cosignature even beside a quorum", async () => {
    expect(await judged(cosigned("abx"), POLICY.replace(log.key, otherLog.key))).toMatchObject({ ok: false });
    expect(await judged(cosigned("bcx") + a.cosign("another text\n"))).toEqual({
      ok: false,
      detail: "has a false cosignature of a",
    });
    expect((await judged(bare, "quorum none")).ok).toBe(true);
  });

  it("holds each proof of a mended round to its quorum", async () => {
    const [full, short] = ["abx", "a"].map((names) => formatProof(0, [], cosigned(names)));
    const verdictOn = async (logProof, proof) =>
      (await verifyWitnesses({ logProof, mend: { logProofs: [{ proof }] } }, parsePolicy(POLICY))).ok;
    expect([await verdictOn(full, full), await verdictOn(full, short), await verdictOn(null, full)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("is the same however an editor has saved it", () => {
    for (const saved of [
      `\ufeff${POLICY.replaceAll("\n", " \r\n")}`,
      POLICY.replaceAll("\n", "\r\t").trim(),
      POLICY.replaceAll(" ", "\u00a0\t"),
    ])
      expect(parsePolicy(saved)).toEqual(parsePolicy(POLICY));
  });

  const two = `witness a ${a.key}\nwitness b ${b.key}\n`;
  it.each([
    ["", "no `quorum <name>` line"],
    ['{"quorum": 1}', "line 1: .* is not log, witness, group or quorum"],
    [`${two}quorum a\nquorum b`, "line 4: there is a quorum already"],
    [`quorum a\n${two}`, 'line 1: no earlier line defines "a"'],
    [`${two}quorum a b`, "line 3: it must read `quorum <name>`"],
    [`witness ${a.key}`, "it must read `witness <name> <key>"],
    [`witness a ${log.key}`, "must be a witness's Ed25519 key of type 0x04"],
    [`log ${a.key}`, "not one as /v1/log/key gives it"],
    [`${two}witness c ${a.key}`, "line 3: an earlier line has the same key"],
    [`${two}group a any b`, 'the name "a" is taken'],
    [`${two}group none any b`, 'the name "none" is taken'],
    [`${two}group g any none`, "none cannot be a member"],
    [`${two}group g 2 a a`, '"a" is a member already'],
    [`${two}group g any a\ngroup h 2 g a`, '"a" is a member already'],
    [`${two}group g any g`, 'no earlier line defines "g"'],
    ...["0", "3", "1.5", "two"].map((k) => [`${two}group g ${k} a b`, "is not any, all, or 1 to 2"]),
    ["quorum none\n".repeat(501), "over 500 lines"],
  ])("is refused with the cause, case %#", (policy, message) => {
    expect(() => parsePolicy(policy)).toThrow(new RegExp(message));
  });
});
