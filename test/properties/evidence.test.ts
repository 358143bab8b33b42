import fc from "fast-check";
import { expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { decodeText } from "../../functions/core/text.ts";
import { savedJson, THIS_RELEASE } from "../compatibility/release.ts";
import { holds } from "./seeded.ts";

const evidence = savedJson(THIS_RELEASE, "evidence.json");
const isNested = (value) => value !== null && typeof value === "object";

const pathsIn = (value, path) =>
  isNested(value) ? [path, ...Object.keys(value).flatMap((name) => pathsIn(value[name], [...path, name]))] : [path];
const valueAt = (path, file = evidence) => path.reduce((value, name) => value[name], file);

/** Undefined takes the value out. */
function withValueAt(path, value) {
  const file = structuredClone(evidence);
  const parent = valueAt(path.slice(0, -1), file);
  if (Array.isArray(parent) && value === undefined) parent.splice(Number(path.at(-1)), 1);
  else parent[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(file));
}

const anyPath = fc.constantFrom(...pathsIn(evidence, []).slice(1));
/** A value from elsewhere in the file gets past the schema more often than a random one. */
const anyValue = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.constant(undefined),
  anyPath.map((path) => valueAt(path)),
);

function expectVerdict({ ok, checks }) {
  expect(checks).not.toEqual([]);
  expect(ok).toBe(checks.every((check) => check.ok));
  for (const { detail } of checks) expect(detail).toMatch(/\w/);
}

it("gives a verdict with its reasons, and never throws, whatever stands anywhere in the file", () => {
  holds(150, anyPath, anyValue, (path, value) => expectVerdict(verifyEvidence(withValueAt(path, value))));
  holds(100, fc.jsonValue(), (json) => {
    expect(verifyEvidence(json).ok).toBe(false);
  });
});

it("fails when anything in the commits, the ledger or the deck is replaced or taken out", () => {
  const proven = anyPath.filter(([part]) => ["commits", "ledger", "deck"].includes(part));
  holds(200, proven, anyValue, (path, value) => {
    fc.pre(JSON.stringify(value) !== JSON.stringify(valueAt(path)));
    expect(verifyEvidence(withValueAt(path, value)).ok).toBe(false);
  });
});

it("passes in any key order, indentation, line ending and encoding", () => {
  const layout = fc.record({
    order: fc.func(fc.nat()),
    indent: fc.constantFrom(0, 2, "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    mark: fc.constantFrom("", "\uFEFF"),
    encoding: fc.constantFrom("utf8", "utf16le"),
  });
  holds(12, layout, ({ order, indent, newline, mark, encoding }) => {
    const ranks = new Map(pathsIn(evidence, []).map((path) => [path.at(-1), 0]));
    for (const name of ranks.keys()) ranks.set(name, order(name));
    const reorder = (_, value) =>
      isNested(value) && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => ranks.get(a) - ranks.get(b)))
        : value;
    const text = JSON.stringify(evidence, reorder, indent).replaceAll("\n", newline);
    const bytes = Buffer.from((encoding === "utf8" ? mark : "\uFEFF") + text, encoding);
    expect(verifyEvidence(JSON.parse(decodeText(bytes))).ok).toBe(true);
  });
});
