import * as z from "zod";
import { type CurrentPlay, type GamesReport, gamesReport } from "../../../domain/books/games-report.ts";
import { HOUSE_ID, houseAggregate } from "../../../domain/books/house.ts";
import { REPORT_PERIODS } from "../../../domain/books/period-names.ts";
import { daysOf } from "../../../domain/books/periods.ts";
import type { Books, ReportTerms } from "../../../domain/books/report-heading.ts";
import { addDays, type Day, dayOf } from "../../../domain/calendar.ts";
import { present } from "../../../domain/invariant.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuseField } from "../../../domain/refusal.ts";
import { shortName } from "../../core/config/addresses.ts";
import { knownDecimals } from "../../core/currencies.ts";
import { day } from "../../core/http/day.ts";
import { BACKWARDS } from "../../core/http/period.ts";
import type { Scope } from "../../core/http/scope.ts";
import { catchUp, type Runtime } from "../../core/runtime.ts";
import { connectedPlatformNames, settingsFor } from "../../core/settings.ts";
import { loadStream } from "../../store/streams.ts";
import { isOfPlatform, platformAsked } from "../casinos/index.ts";
import { busyVenues, currentSwitches, openRoundsAt } from "../play/index.ts";
import { progressOf, readBooks } from "./days.ts";

export const reportQuery = z.strictObject({
  day: day.optional(),
  from: day.optional(),
  to: day.optional(),
  period: z.enum(REPORT_PERIODS).optional(),
  currency: currencySchema,
  platform: shortName.optional(),
  format: z.enum(["json", "csv"]).default("json"),
});
type Query = z.output<typeof reportQuery>;

/** The period ends today unless told, and is `usualDays` long unless told. */
function daysAsked(query: Query, today: Day, usualDays: number): [Day, Day] | Refusal {
  const hasEnd = (query.from ?? query.to) !== undefined;
  if (query.day !== undefined && hasEnd) return refuseField("day", "cannot be given together with `from` or `to`");
  if (query.period !== undefined) {
    if (query.day === undefined && !hasEnd) return daysOf(query.period, today);
    return refuseField("period", "cannot be given together with `day`, `from` or `to`");
  }
  const to = query.day ?? query.to ?? today;
  const from = query.day ?? query.from ?? addDays(to, 1 - usualDays);
  return from > to ? BACKWARDS : [from, to];
}

export async function booksFor(
  runtime: Runtime,
  scope: Scope,
  query: Query,
  usualDays: number,
): Promise<[Books, ReportTerms] | Refusal> {
  const cut = await platformAsked(runtime, scope, query.platform);
  if (isRefusal(cut)) return cut;
  const { currency, period = null } = query;
  const { platform = null } = cut;
  await catchUp(runtime);
  const [progress, known] = await Promise.all([progressOf(runtime), knownDecimals(runtime)]);
  const at = runtime.now();
  const days = daysAsked(query, dayOf(at, progress.timeZone), usualDays);
  if (isRefusal(days)) return days;
  const books = await readBooks(runtime.db, progress, ...days, platform);
  const from = period === "life-to-date" ? (books.days[0]?.day ?? books.to) : books.from;
  const decimals = present(known[currency], `the decimals of ${currency}`);
  return [
    { ...books, from },
    { operator: runtime.config.operator, at, period, currency, decimals, platform },
  ];
}

/** With more tables and machines in use, reading them all could outlast the gateway's patience. */
const MAX_VENUES = 10_000;

async function stakesAt(runtime: Runtime, venueIds: string[], terms: ReportTerms): Promise<CurrentPlay["openRounds"]> {
  const rounds: CurrentPlay["openRounds"] = [];
  for (const { state } of await openRoundsAt(runtime, venueIds)) {
    if (state.currency !== terms.currency || state.freeRound !== undefined) continue;
    const game = runtime.games.of(state.id);
    let staked = 0;
    for (const seat of game.outcome(state).seats)
      if (await isOfPlatform(runtime.db, terms.platform, seat)) staked += seat.staked;
    if (staked > 0) rounds.push({ game: game.id, rulesVersion: state.rulesVersion, staked });
  }
  return rounds;
}

export async function readGamesReport(runtime: Runtime, books: Books, terms: ReportTerms): Promise<GamesReport> {
  const venues = await busyVenues(runtime);
  const [{ state: house }, switches, openRounds] = await Promise.all([
    loadStream(runtime.db, houseAggregate, HOUSE_ID),
    currentSwitches(runtime),
    stakesAt(runtime, venues.slice(0, MAX_VENUES), terms),
  ]);
  const platforms = terms.platform ? [terms.platform] : [undefined, ...connectedPlatformNames(runtime)];
  const [settings, playedUnder] = [
    settingsFor(runtime, undefined),
    platforms.map((name) => settingsFor(runtime, name)),
  ];
  const report = gamesReport(runtime.games, books, terms, { settings, playedUnder, house, switches, openRounds });
  if (venues.length <= MAX_VENUES) return report;
  const cut = `openRounds and inPlay cover only ${MAX_VENUES} of the tables and machines in use. The daily report has all that is in play.`;
  return { ...report, note: [report.note, cut].join(" ").trim() };
}
