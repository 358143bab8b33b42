import type { JSX } from "preact";
import type { SeatView, Table } from "../../../../client/index.ts";
import type { Bets } from "../../../../domain/games/holdem-bonus/payouts.ts";
import { BONUS_LINES, type BonusLine, type HoldemRules, STREETS } from "../../../../domain/games/holdem-bonus/rules.ts";
import { HISTORY } from "../../../words/history.ts";
import { OWED } from "../../../words/owed.ts";
import { useI18n } from "../../../words/speech.ts";
import { BET_NAMES, BONUS_NAMES, FELT } from "../words/felt.ts";

type Row = [name: string, figure: string, lit?: boolean];

function Printed({ caption, look = "", rows }: { caption: string; look?: string; rows: Row[] }): JSX.Element {
  return (
    <table class={`printed ${look}`}>
      <caption>{caption}</caption>
      <tbody>
        {rows.map(([name, figure, lit]) => (
          <tr key={name} aria-current={lit}>
            <th scope="row">{name}</th>
            <td>{figure}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function BonusTable({ odds, lit }: { odds: HoldemRules["bonusOdds"]; lit?: BonusLine | null }): JSX.Element {
  const { say } = useI18n();
  const paying = BONUS_LINES.filter((line) => odds[line]);
  const rows = paying.map((line): Row => [say(BONUS_NAMES[line]), `${odds[line]}:1`, line === lit]);
  return <Printed caption={say(FELT.bonusPays)} look="bonus-table" rows={rows} />;
}

export function Placard({ limits }: Pick<Table, "limits">): JSX.Element {
  const { say, chips } = useI18n();
  const rows: Row[] = [
    [say(BET_NAMES.ante), `${chips(limits.minAnte)} – ${chips(limits.maxAnte)}`],
    [say(BET_NAMES.bonus), `${chips(limits.minBonus)} – ${chips(limits.maxBonus)}`],
  ];
  return <Printed caption={say(FELT.limits)} rows={rows} />;
}

export function Receipt({ seat, payouts, owed }: { seat: SeatView; payouts: Bets; owed: boolean }): JSX.Element {
  const { say, chips } = useI18n();
  const row = (name: string, staked: number, paid: number): JSX.Element => (
    <tr key={name}>
      <th scope="row">{name}</th>
      <td>{chips(staked)}</td>
      <td data-won={paid > staked}>{chips(paid)}</td>
    </tr>
  );
  const placed = (["ante", "bonus", ...STREETS] as const).filter((bet) => seat.bets[bet] > 0);
  return (
    <table class="printed receipt">
      <caption>{say(FELT.receipt)}</caption>
      <thead>
        <tr>
          {[FELT.bet, HISTORY.staked, owed ? OWED.owed : HISTORY.paid].map((heading) => (
            <th key={heading[0]} scope="col">
              {say(heading)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{placed.map((bet) => row(say(BET_NAMES[bet]), seat.bets[bet], payouts[bet]))}</tbody>
      <tfoot>{row(say(FELT.total), seat.staked, seat.paid ?? 0)}</tfoot>
    </table>
  );
}
