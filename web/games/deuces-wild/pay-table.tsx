import type { JSX } from "preact";
import { DEUCES_WILD_CATEGORIES, type DeucesWildCategory } from "../../../domain/games/deuces-wild/category.ts";
import { coinsWon, type DeucesWildRules, MAX_COINS } from "../../../domain/games/deuces-wild/rules.ts";
import { useI18n } from "../../words/i18n.ts";

const COLUMNS = Array.from({ length: MAX_COINS }, (_, index) => index + 1);

interface Props {
  rules: DeucesWildRules;
  coins: number;
  lit: DeucesWildCategory | null;
}

export function PayTable({ rules, coins, lit }: Props): JSX.Element {
  const { say, number } = useI18n();
  return (
    <table class="pay-table" aria-label={say("deuces.payTable")}>
      <thead>
        <tr>
          <th scope="col">{say("deuces.hand")}</th>
          {COLUMNS.map((column) => (
            <th key={column} scope="col" data-lit={column === coins} aria-current={column === coins}>
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {DEUCES_WILD_CATEGORIES.filter((category) => category !== "nothing").map((category) => (
          <tr key={category} aria-current={category === lit}>
            <th scope="row">{say(`hand.${category}`)}</th>
            {COLUMNS.map((column) => (
              <td key={column} data-lit={column === coins}>
                {number(coinsWon(rules, category, column))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
