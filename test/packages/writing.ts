import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A folder for this test file, and a way to put a game's source in it. */
export function gameFolder() {
  const folder = mkdtempSync(join(tmpdir(), "croupier-games-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  let files = 0;
  function write(definition) {
    const path = join(folder, `game-${++files}.ts`);
    writeFileSync(path, `import { defineGame } from "croupier-rgs/game";\nexport default ${definition};\n`);
    return path;
  }
  return { folder, write };
}

/** A game of one step. `more` replaces any of its rules. */
export const dice = (more = "") => `defineGame({
  id: "dice", name: "Dice", version: "v1", return: 5 / 6, maxPayout: 5,
  bet: { guess: { min: 1, max: 6 } },
  start: ({ stake, fields, random }) => ({ stake, ...fields, roll: random.int(1, 6) as number }),
  payout: ({ stake, guess, roll }) => (guess === roll ? 5 * stake : 0),
  view: ({ roll }) => ({ roll }),
  ...{ ${more} },
})`;

/** The player opens one of three boxes, after paying to have an empty one removed if they like. */
export const boxes = (more = "") => `defineGame({
  id: "three-boxes", name: "Three Boxes", version: "v1", return: 0.9, maxPayout: 2.7, maxStaked: 2,
  stakes: { step: 10 },
  start: ({ stake, random }) => ({ stake, prize: random.int(0, 2), removed: -1, opened: -1 }),
  hidden: ["prize"],
  actions: {
    open: {
      fields: { box: [0, 1, 2] },
      refusal: ({ removed }, { box }) => (box === removed ? "That box is gone." : undefined),
      play: (round, { fields }) => ({ ...round, opened: fields.box }),
    },
    hint: {
      allowed: ({ removed }) => removed < 0,
      cost: ({ stake }) => stake,
      play: (round, { random }) => ({ ...round, removed: random.pick([0, 1, 2].filter((box) => box !== round.prize)) }),
    },
  },
  payout: ({ stake, prize, opened }) => (opened < 0 ? null : opened === prize ? (stake / 10) * 27 : 0),
  view: (round, { over }) => ({ removed: round.removed, prize: over ? round.prize : null }),
  strategy: ({ removed }) => ({ action: "open", fields: { box: removed === 0 ? 1 : 0 } }),
  ...{ ${more} },
})`;
