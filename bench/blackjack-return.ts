// The return of examples/blackjack under its own strategy: npx tsx bench/blackjack-return.ts [rounds]
// It calls the rules without the server's checks and seeds, which would make so many rounds take an hour.
import { present } from "../domain/invariant.ts";
import type { Random } from "../domain/packaged/index.ts";
import { inPackage } from "../functions/core/package-root.ts";
import { loadGamePackage } from "../functions/game-packages.ts";

const STAKE = 2;
const rounds = Number(process.argv[2] ?? 20_000_000);
const { rules } = loadGamePackage("./blackjack", inPackage("examples")).definition;
const actions = Object.entries(rules.actions ?? {});
const random = { pick: (items) => items[Math.floor(Math.random() * items.length)] } as Random;

/** In opening stakes. */
function netOfRound(): number {
  let table = rules.start({ stake: STAKE, random, fields: {} });
  let staked = STAKE;
  for (;;) {
    const paid = rules.payout(table);
    if (paid !== null) return (paid - staked) / STAKE;
    const offered = actions.filter(([, { allowed }]) => allowed?.(table) ?? true).map(([name]) => name);
    const best = rules.strategy?.(rules.view(table, { over: false }), offered);
    const action = present(rules.actions?.[String(best)], "the strategy's action");
    staked += action.cost?.(table) ?? 0;
    table = action.play(table, { random, fields: {} });
  }
}

let [sum, squares] = [0, 0];
for (let round = 0; round < rounds; round++) {
  const net = netOfRound();
  sum += net;
  squares += net ** 2;
}
const variance = squares / rounds - (sum / rounds) ** 2;
const percent = (fraction: number): string => `${(100 * fraction).toFixed(3)}%`;
const margin = 1.96 * Math.sqrt(variance / rounds);
console.log(
  `${rounds} rounds return ${percent(1 + sum / rounds)} ± ${percent(margin)}, variance ${variance.toFixed(3)}`,
);
