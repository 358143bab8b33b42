import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

it("names for each clause on the compliance page a test that exists", () => {
  const clauses = read("docs/auditing/compliance.md").match(/^\| [\dA]\.\d.*/gm);
  expect(clauses.length).toBeGreaterThan(15);
  for (const clause of clauses) {
    const tests = [...clause.matchAll(/`([\w/.-]+\.ts)` "([^"]+)"/g)];
    expect(tests.length, clause).toBeGreaterThan(0);
    for (const [, file, title] of tests)
      expect(read(`test/${file}`).includes(`"${title}`), `${file}: ${title}`).toBe(true);
  }
});
