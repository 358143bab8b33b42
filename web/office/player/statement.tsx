import type { JSX } from "preact";
import type { StatementAnswer, WalletId } from "../../../client/index.ts";
import { usePlace } from "../../page/address.ts";
import { type Column, type Pairs, Sheet, Tiles } from "../../page/sheet.tsx";
import { figuresIn, GameName, held } from "../parts/cells.tsx";
import { Filter, periodIn, TimeFields } from "../parts/filter.tsx";
import { money, signed } from "../parts/format.ts";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";

type Line = StatementAnswer["statement"]["games"][number];

/** The first figure and those that follow add up to the last. Of a casino's player we hold only the stakes in play. */
function sumOf(statement: StatementAnswer["statement"]): Pairs {
  const { currency, platform, opening, closing } = statement;
  const moves: [string, number][] = platform
    ? [
        [`From ${platform}`, statement.platformIn],
        [`To ${platform}`, -statement.platformOut],
      ]
    : [
        ["Deposits", statement.deposits],
        ["Withdrawals", -statement.withdrawals],
        ["Adjustments", statement.adjustments],
      ];
  if (statement.freePaid) moves.push(["From free rounds", statement.freePaid]);
  return [
    [platform ? "In play at the start" : "Opening funds", money(held(opening), currency)],
    ...moves.map(([name, amount]) => [name, signed(amount, currency)] as const),
    ["From play", signed(statement.net, currency)],
    [platform ? "In play at the end" : "Closing funds", money(held(closing), currency)],
  ];
}

export function Statement({ wallet }: { wallet: WalletId }): JSX.Element {
  const { staff } = useStaff();
  const { currency } = wallet;
  const period = periodIn(usePlace().query);
  const answer = useFresh(() => staff.statement(wallet, period), [wallet, period]);
  const { counts, amounts, signedAmounts } = figuresIn<Line>(currency, { totals: true });
  const columns: Column<Line>[] = [
    { name: "Game", cell: ({ game }) => <GameName id={game} /> },
    ...counts("rounds"),
    ...amounts("staked", "paid"),
    ...counts("voids"),
    ...amounts("voidedStakes", "voidedPayouts"),
    ...signedAmounts("net"),
  ];
  return (
    <>
      <Filter label="Show">
        <TimeFields />
      </Filter>
      <Shown of={answer}>
        {({ statement }) => (
          <>
            <Tiles of={sumOf(statement)} />
            <Sheet label="Statement by game" columns={columns} rows={statement.games} />
          </>
        )}
      </Shown>
    </>
  );
}
