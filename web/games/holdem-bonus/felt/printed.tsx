import type { JSX } from "preact";
import type { SeatView, Table } from "../../../../client/index.ts";
import type { Bets } from "../../../../domain/games/holdem-bonus/payouts.ts";
import { BONUS_LINES, type BonusLine, type HoldemRules, STREETS } from "../../../../domain/games/holdem-bonus/rules.ts";
import { useI18n } from "../../../words/i18n.ts";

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
  const rows = paying.map((line): Row => [say(`holdem.bonus.${line}`), `${odds[line]}:1`, line === lit]);
  return <Printed caption={say("holdem.felt.bonusPays")} look="bonus-table" rows={rows} />;
}

export function Placard({ limits }: Pick<Table, "limits">): JSX.Element {
  const { say, chips } = useI18n();
  const rows: Row[] = [
    [say("holdem.spot.ante"), `${chips(limits.minAnte)} – ${chips(limits.maxAnte)}`],
    [say("holdem.spot.bonus"), `${chips(limits.minBonus)} – ${chips(limits.maxBonus)}`],
  ];
  return <Printed caption={say("holdem.felt.limits")} rows={rows} />;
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
      <caption>{say("holdem.felt.receipt")}</caption>
      <thead>
        <tr>
          {(["holdem.felt.bet", "history.staked", owed ? "owed.owed" : "history.paid"] as const).map((heading) => (
            <th key={heading} scope="col">
              {say(heading)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{placed.map((bet) => row(say(`holdem.spot.${bet}`), seat.bets[bet], payouts[bet]))}</tbody>
      <tfoot>{row(say("holdem.felt.total"), seat.staked, seat.paid ?? 0)}</tfoot>
    </table>
  );
}
