import type { PlatformStatement, PlatformTotals } from "../../domain/books/platform-statement.ts";
import type { Currencies } from "../connections/currencies.ts";
import { withServer } from "../connections/server.ts";
import { misused } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { grouped } from "../output/format.ts";
import { columns, paragraphs, print, writeCsv } from "../output/print.ts";

type Options = ServerOptions & { month?: string; csv?: boolean };
type Made = PlatformStatement | PlatformTotals;

const FIGURES = ["Rounds", "Staked", "Paid", "Voided stakes", "Voided payouts", "Free rounds", "Free paid", "Revenue"];

function cellsOf(row: Made["rows"][number], { money }: Currencies): string[] {
  const amounts = (...all: number[]): string[] => all.map((amount) => money(amount, row.currency));
  return [
    ...("platform" in row ? [row.platform, row.currency] : [row.currency, row.game, row.subPartner ?? "-"]),
    grouped(row.rounds),
    ...amounts(row.staked, row.paid, row.voidedStakes, row.voidedPayouts),
    grouped(row.freeRounds),
    ...amounts(row.freePaid, row.ggr),
  ];
}

/** One platform's statement, or without a name the totals of all. */
export function printStatement(platform: string | undefined, options: Options): Promise<void> {
  const query = { month: options.month };
  return withServer(options, async (staff, currencies) => {
    if (options.csv) {
      if (platform === undefined) throw misused("--csv prints one platform's statement. Name the platform.");
      return writeCsv(await staff.platformStatementCsv(platform, query));
    }
    const made: Made = await (platform === undefined
      ? staff.platformTotals(query)
      : staff.platformStatement(platform, query));
    const known = await currencies();
    const labels = platform === undefined ? ["Platform", "Currency"] : ["Currency", "Game", "Sub-partner"];
    const table = [[...labels, ...FIGURES], ...made.rows.map((row) => cellsOf(row, known))];
    print(options.json, made, () =>
      paragraphs(
        `Statement of ${platform ?? "all platforms"} for ${made.month} (${made.timeZone}), ${made.final ? "final" : "not final"}.`,
        made.rows.length > 0 ? columns(table, (column) => column >= labels.length) : "Nothing was played.",
      ),
    );
  });
}
