import * as z from "zod";
import type { Day } from "../calendar.ts";
import type { Games } from "../games/games.ts";
import { gameId } from "../games/schemas.ts";
import { fundsFields } from "../money.ts";
import { NEW_PLAYER } from "./postings.ts";
import { type Books, headingOf, headingView, type ReportTerms } from "./report-heading.ts";
import { statementView } from "./statement.ts";
import { exactSum } from "./tally.ts";
import { addSums, closingAfter, fundsIn, type Sums, scopeOf, within } from "./totals.ts";

const funds = z.object(fundsFields);

const playView = z.object({
  ...statementView.shape.games.element.omit({ game: true, net: true }).shape,
  liveVoids: z.int().meta({ description: "Rounds voided before they were settled. They are outside the equation" }),
  liveVoidedStakes: z.int(),
  grossGamingRevenue: z.int().meta({ description: "staked − paid − voidedStakes + voidedPayouts" }),
});
export type Play = z.infer<typeof playView>;

const cashView = z.object({
  deposits: z.int(),
  withdrawals: z.int(),
  adjustments: z.int(),
  platformIn: z.int(),
  platformOut: z.int(),
  freeRounds: z.int().meta({ description: "Settled, less those voided since. They are in no figure of revenue" }),
  freePaid: z.int().meta({ description: "What they paid, less what their voids took back" }),
});

const playersView = z.object({
  players: z.int().meta({ description: "Those who had a round settled, each counted once" }),
  newPlayers: z.int().meta({ description: "Those of them who never had one in this currency before" }),
});

export const dayRowView = z.object({
  day: z.iso.date(),
  ...playView.shape,
  ...playersView.shape,
  ...cashView.shape,
  closing: funds,
});

export const dailyReportView = z
  .object({
    day: z.iso.date().nullable().meta({ description: "Null for a period of several days" }),
    ...headingView.shape,
    games: z.array(z.object({ game: gameId, ...playView.shape })),
    grossGamingRevenue: playView.shape.grossGamingRevenue,
    ...playersView.shape,
    ...cashView.shape,
    opening: funds,
    closing: funds,
    days: z.array(dayRowView).meta({ description: "The days on which anything was booked, oldest first" }),
  })
  .meta({ id: "DailyReport" });
export type DailyReport = z.infer<typeof dailyReportView>;

export function playIn(figures: Sums): Play {
  const { rounds = 0, staked = 0, paid = 0, voids = 0, voidedStakes = 0, voidedPayouts = 0 } = figures;
  const { liveVoids = 0, liveVoidedStakes = 0 } = figures;
  const grossGamingRevenue = staked - paid - voidedStakes + voidedPayouts;
  return { rounds, staked, paid, voids, voidedStakes, voidedPayouts, liveVoids, liveVoidedStakes, grossGamingRevenue };
}

/** The games that have figures among these sums. See postings.ts for their names. */
function gamesIn(games: Games, sums: Sums): string[] {
  const recorded = Object.keys(sums).flatMap((name) => /^(?!players\/)([^/]+)\/[^/]+$/.exec(name)?.[1] ?? []);
  return games.idsWith(recorded).filter((game) => recorded.includes(game));
}

const allPlayIn = (games: Games, sums: Sums): Play =>
  playIn(addSums(...gamesIn(games, sums).map((game) => within(sums, game))));

function cashIn(sums: Sums): z.infer<typeof cashView> {
  const { deposits = 0, withdrawals = 0, adjustments = 0, platformIn = 0, platformOut = 0 } = sums;
  const ofAllGames = (figure: string): number =>
    exactSum(Object.entries(sums).flatMap(([name, sum]) => (name.endsWith(`/${figure}`) ? sum : [])));
  const free = { freeRounds: ofAllGames("freeRounds"), freePaid: ofAllGames("freePaid") };
  return { deposits, withdrawals, adjustments, platformIn, platformOut, ...free };
}

/** Of a period that starts on `from`. See `playerPosting`. */
function playersIn(sums: Sums, from: Day): z.infer<typeof playersView> {
  const { [NEW_PLAYER]: newPlayers = 0, ...byPreviousDay } = within(sums, "players");
  const returning = Object.entries(byPreviousDay).reduce((all, [day, count]) => (day < from ? all + count : all), 0);
  return { players: newPlayers + returning, newPlayers };
}

/** The sums of a period, in one currency or one platform's part of it. */
export const sumsIn = ({ days }: Books, { currency, platform }: ReportTerms): Sums =>
  addSums(...days.map(({ totals }) => within(totals.sums, scopeOf(currency, platform))));

export function dailyReport(games: Games, books: Books, terms: ReportTerms): DailyReport {
  const scope = scopeOf(terms.currency, terms.platform);
  let held = books.opening;
  const days = books.days.flatMap(({ day, totals }) => {
    held = closingAfter(held, totals);
    const own = within(totals.sums, scope);
    const row = {
      day,
      ...allPlayIn(games, own),
      ...playersIn(own, day),
      ...cashIn(own),
      closing: fundsIn(held, scope),
    };
    return Object.keys(own).length > 0 ? [row] : [];
  });
  const sums = sumsIn(books, terms);
  const played = gamesIn(games, sums);
  return {
    day: books.from === books.to ? books.from : null,
    ...headingOf("Daily report", books, terms, played.length > 0),
    games: played.map((game) => ({ game, ...playIn(within(sums, game)) })),
    grossGamingRevenue: allPlayIn(games, sums).grossGamingRevenue,
    ...playersIn(sums, books.from),
    ...cashIn(sums),
    opening: fundsIn(books.opening, scope),
    closing: fundsIn(held, scope),
    days,
  };
}
