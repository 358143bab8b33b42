import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compile, root } from "./compile.mjs";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });

await compile();
const { DEUCES_WILD_RULES, MAX_COINS } = await import("../dist/domain/games/deuces-wild/rules.js");
const { HOLDEM_RULES } = await import("../dist/domain/games/holdem-bonus/rules.js");
const { bonusReturn } = await import("../dist/domain/games/holdem-bonus/odds/bonus-return.js");
const { paysPerCoin } = await import("../dist/domain/games/deuces-wild/odds/holds.js");
const { deucesWildReturn } = await import("../dist/domain/games/deuces-wild/odds/return.js");
const { holdemReturn } = await import("../dist/domain/games/holdem-bonus/odds/return.js");

/** Works out the figures once for all the cases that have the same `terms`. */
function computeOnce(cases) {
  const entries = new Map();
  for (const { name, terms, compute } of cases) {
    const key = JSON.stringify(terms);
    if (!entries.has(key)) entries.set(key, { cases: [], figures: compute() });
    entries.get(key).cases.push(name);
  }
  return [...entries.values()];
}

function mainGame(rules) {
  const { overHalf, ...best } = holdemReturn(rules);
  return { ...best, overHalf: { ...overHalf, startingHands: undefined } };
}

const figures = {
  "deuces-wild": {
    main: computeOnce(
      DEUCES_WILD_RULES.flatMap((rules) =>
        Array.from({ length: MAX_COINS }, (_, below) => ({
          name: `${rules.version}/${below + 1}`,
          terms: paysPerCoin(rules, below + 1),
          compute: () => deucesWildReturn(rules, below + 1),
        })),
      ),
    ),
  },
  "holdem-bonus": {
    main: computeOnce(
      HOLDEM_RULES.map((rules) => {
        const { version, ruleSet, bonusOdds, returnsUnansweredAnte, ...terms } = rules;
        return { name: version, terms, compute: () => mainGame(rules) };
      }),
    ),
    bonus: computeOnce(
      HOLDEM_RULES.map((rules) => ({ name: rules.version, terms: rules.bonusOdds, compute: () => bonusReturn(rules) })),
    ),
  },
};

for (const [game, computed] of Object.entries(figures)) {
  const file = join(root, "domain/games", game, "odds/figures.generated.json");
  const lines = `${JSON.stringify(computed, null, 2)}\n`.split("\n");
  const stored = existsSync(file) ? readFileSync(file, "utf8").split(/\r?\n/) : [];
  const line = [...lines, undefined].findIndex((expected, index) => expected !== stored[index]);
  if (line < 0) {
    console.log(`The stored figures of ${game} are what the rules give.`);
  } else if (values.check) {
    console.error(`${file}:${line + 1} differs from what the rules give. Run: node scripts/figures.mjs`);
    console.error(`  stored:   ${stored[line]?.trim() ?? "nothing"}\n  computed: ${lines[line]?.trim() ?? "nothing"}`);
    process.exitCode = 1;
  } else {
    writeFileSync(file, lines.join("\n"));
    console.log(`Wrote ${file}`);
  }
}
await compile();
