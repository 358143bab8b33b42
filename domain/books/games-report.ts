import * as z from "zod";
import type { Games, RegisteredGame } from "../games/games.ts";
import { gameId } from "../games/schemas.ts";
import { isEnabled, type Switches } from "../games/switches.ts";
import { isoTimeOrNull } from "../round.ts";
import { playIn, sumsIn } from "./daily-report.ts";
import type { House } from "./house.ts";
import { type Books, headingOf, headingView, type ReportTerms } from "./report-heading.ts";
import { mergeTallies, type Tally } from "./tally.ts";
import { type Sums, scopeOf, within } from "./totals.ts";

export const gameLineView = z.object({
  game: gameId,
  name: z.string(),
  rulesVersion: z.string(),
  firstOfferedAt: z.iso.datetime().nullable(),
  status: z.enum(["offered", "disabled", "retired"]).meta({ description: "Now" }),
  theoreticalReturn: z.number().nullable().meta({ description: "Of all that was staked, under best play" }),
  actualReturn: z.number().nullable().meta({ description: "paid ÷ staked" }),
  rounds: z.int(),
  staked: z.int(),
  paid: z.int(),
  voids: z.int().meta({ description: "Of settled and live rounds" }),
  voidedStakes: z.int().meta({ description: "Of settled and live rounds" }),
  voidedPayouts: z.int(),
  liveVoids: z.int(),
  liveVoidedStakes: z.int(),
  cancelledStakes: z.int(),
  grossGamingRevenue: z.int(),
  openRounds: z.int().meta({ description: "Now, whatever the period" }),
  inPlay: z.int().meta({ description: "The stakes in those rounds" }),
});
export type GameLine = z.infer<typeof gameLineView>;

export const gamesReportView = z
  .object({ ...headingView.shape, lines: z.array(gameLineView) })
  .meta({ id: "GamesReport" });
export type GamesReport = z.infer<typeof gamesReportView>;

/** How things stand when the report is made. */
export interface CurrentPlay {
  /** The deployment's. */
  settings: object;
  /** Those of the players whom the report is about. */
  playedUnder: readonly { games?: readonly string[] | undefined }[];
  house: House;
  switches: Switches;
  openRounds: { game: string; rulesVersion: string; staked: number }[];
}

interface Offer {
  firstAt: number | null;
  return: number;
}

/** Every version of a game's rules that a config has offered. */
function offersOf(game: RegisteredGame, { settings, playedUnder, house }: CurrentPlay): Map<string, Offer> {
  if (!game.payTable) {
    const versions = house.games[game.id]?.versions ?? [];
    return new Map(
      versions.map(({ rulesVersion, firstAt, theory }) => [rulesVersion, { firstAt, return: theory.return }]),
    );
  }
  const { setting } = game.payTable;
  const recorded = house.changes.filter(({ name }) => name === setting);
  const configs = [
    ...recorded.map(({ at, value }) => ({ at, in: { ...settings, [setting]: value } })),
    ...playedUnder.map((each) => ({ at: null, in: each })),
  ];
  const offers = new Map<string, Offer>();
  for (const config of configs) {
    for (const { rulesVersion, return: best } of game.offers?.(config.in) ?? [])
      if (!offers.has(rulesVersion)) offers.set(rulesVersion, { firstAt: config.at, return: best });
  }
  return offers;
}

/** For the bets really made, since the return depends on the coins and on the share of the bonus. */
function theoreticalOf(game: RegisteredGame, tallies: readonly Tally[]): number | undefined {
  const staked = tallies.reduce((sum, tally) => sum + tally.staked, 0);
  const net = tallies.reduce((sum, tally) => sum + (game.theory(tally).return - 1) * tally.units, 0);
  return staked > 0 ? 1 + net / staked : undefined;
}

function linesOf(game: RegisteredGame, sums: Sums, tallies: readonly Tally[], currentPlay: CurrentPlay): GameLine[] {
  const offers = offersOf(game, currentPlay);
  const offering = currentPlay.playedUnder.filter(({ games }) => games?.includes(game.id) ?? true);
  const current =
    game.offers && offering.flatMap((each) => game.offers?.(each) ?? []).map(({ rulesVersion }) => rulesVersion);
  const open = currentPlay.openRounds.filter((round) => round.game === game.id);
  const played = Object.keys(sums).map((name) => name.slice(0, name.lastIndexOf("/")));
  const versions = new Set([...offers.keys(), ...played, ...open.map(({ rulesVersion }) => rulesVersion)]);
  return [...versions].sort().map((rulesVersion) => {
    const isOwn = (each: { game: string; rulesVersion: string }): boolean =>
      each.game === game.id && each.rulesVersion === rulesVersion;
    const figures = within(sums, rulesVersion);
    const play = playIn(figures);
    const offer = offers.get(rulesVersion);
    const isOn = isEnabled(currentPlay.switches, game.id);
    return {
      game: game.id,
      name: currentPlay.house.games[game.id]?.name ?? game.name,
      rulesVersion,
      firstOfferedAt: isoTimeOrNull(offer?.firstAt ?? null),
      status: current?.includes(rulesVersion) === false ? "retired" : isOn ? "offered" : "disabled",
      theoreticalReturn: theoreticalOf(game, tallies.filter(isOwn)) ?? offer?.return ?? null,
      actualReturn: play.staked > 0 ? play.paid / play.staked : null,
      ...play,
      voids: play.voids + play.liveVoids,
      voidedStakes: play.voidedStakes + play.liveVoidedStakes,
      cancelledStakes: figures.cancelledStakes ?? 0,
      openRounds: open.filter(isOwn).length,
      inPlay: open.filter(isOwn).reduce((sum, { staked }) => sum + staked, 0),
    };
  });
}

export function gamesReport(games: Games, books: Books, terms: ReportTerms, currentPlay: CurrentPlay): GamesReport {
  const sums = within(sumsIn(books, terms), "versions");
  const scope = scopeOf(terms.currency, terms.platform);
  const tallies = mergeTallies(books.days.flatMap(({ totals }) => totals.tallies[scope] ?? []));
  return {
    ...headingOf("Games report", books, terms, Object.keys(sums).length > 0),
    lines: games
      .idsWith(Object.keys(currentPlay.house.games))
      .flatMap((id) => linesOf(games.byId(id), within(sums, id), tallies, currentPlay)),
  };
}
