import { storedFigures } from "../../../odds/figures.ts";
import { DEUCES_WILD_RULES, deucesWildRules } from "../rules.ts";
import stored from "./figures.generated.json" with { type: "json" };
import { paysPerCoin } from "./holds.ts";
import { type DeucesWildFigures, deucesWildReturn } from "./return.ts";

const computed = new Map<string, DeucesWildFigures>();

/** Those of an operator's own pay table are worked out on first use. */
export function deucesWildFigures(version: string, coins: number): DeucesWildFigures {
  const rules = deucesWildRules(version);
  if (DEUCES_WILD_RULES.includes(rules)) return storedFigures<DeucesWildFigures>(stored.main, `${version}/${coins}`);
  const pays = paysPerCoin(rules, coins).join();
  const figures = computed.get(pays) ?? deucesWildReturn(rules, coins);
  computed.set(pays, figures);
  return figures;
}
