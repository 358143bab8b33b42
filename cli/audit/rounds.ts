import type { Currency, PlayedRound, RoundsQuery, StaffClient } from "../../client/index.ts";
import { roundsOwedLines } from "../../client/staff/lines.ts";
import { endOfDay, startOfDay } from "../../domain/calendar.ts";
import type { Games } from "../../domain/games/games.ts";
import { isoTime } from "../../domain/round.ts";
import { day } from "../../functions/core/http/day.ts";
import type { Currencies } from "../connections/currencies.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { timeIn } from "../output/format.ts";
import { columns, paragraphs, print } from "../output/print.ts";

type Filters = RoundsQuery & { currency?: Currency };
type Options = ServerOptions & Filters & { player: string; limit: number; timeZone?: string };

const PAGE = 200;

/** The server reads a bare date in the books' time zone, so a date in another zone is sent as an exact time. */
function filtersOf({ from, to, game, status, currency, timeZone }: Options, currencies: Currencies): Filters {
  const edge = (text: string | undefined, at: typeof startOfDay): string | undefined =>
    text && timeZone && day.safeParse(text).success ? isoTime(Math.max(0, at(text, timeZone))) : text;
  const period = { from: edge(from, startOfDay), to: edge(to, endOfDay) };
  return { ...period, game, status, currency: currency && currencies.codeOf(currency) };
}

async function search(
  staff: StaffClient,
  options: Options,
  filters: Filters,
): Promise<{ items: PlayedRound[]; more: boolean }> {
  const items: PlayedRound[] = [];
  for (let cursor: string | undefined; ; ) {
    const limit = Math.min(PAGE, options.limit - items.length);
    const page = await staff.rounds(options.player, { ...filters, limit, cursor });
    items.push(...page.items);
    if (page.cursor === null || items.length >= options.limit) return { items, more: page.cursor !== null };
    cursor = page.cursor;
  }
}

/** Tells a wrong id from filters that are too narrow. */
async function whyNone(staff: StaffClient, options: Options): Promise<string> {
  const { player, timeZone = "UTC" } = options;
  const [latest] = (await search(staff, { ...options, limit: 1 }, {})).items;
  if (!latest) return `${JSON.stringify(player)} has no rounds. Player ids are case-sensitive.`;
  const given = (["from", "to", "game", "status", "currency"] as const).filter((name) => options[name] !== undefined);
  const filters = given.map((name) => `--${name} ${options[name]}`).join(" ");
  const started = timeIn(timeZone)(latest.startedAt).slice(0, 19);
  return `${JSON.stringify(player)} has rounds, but none with ${filters}. The latest started at ${started} (${timeZone}).`;
}

function tableOf(games: Games, items: PlayedRound[], timeZone: string, { money }: Currencies): string[] {
  const time = timeIn(timeZone);
  const header = [`Started (${timeZone})`, "Round", "Game", "Status", "Currency", "Staked", "Paid", "Cards"];
  const rows = items.map((round) => {
    const { id, game, status, currency } = round;
    const own = games
      .byId(game)
      .seatsOf(round)
      .find(({ seat }) => seat === round.playerSeat);
    const amounts = [own?.staked, own?.paid].map((amount) =>
      typeof amount === "number" ? money(amount, currency) : "-",
    );
    return [time(round.startedAt).slice(0, 19), id, game, status, currency, ...amounts, own?.cards?.join(" ") ?? ""];
  });
  return columns([header, ...rows], (column) => header[column] === "Staked" || header[column] === "Paid");
}

export function rounds(games: Games, options: Options): Promise<void> {
  const { timeZone = "UTC", json } = options;
  return withServer(options, async (staff, readCurrencies) => {
    const currencies = await readCurrencies();
    const { items, more } = await search(staff, options, filtersOf(options, currencies));
    const none = items.length === 0 && !json && (await whyNone(staff, options));
    const rest = more ? "There may be earlier ones. Narrow the search with --to, or raise --limit." : "";
    const owed = roundsOwedLines(items, currencies.money);
    print(json, { items, more }, () => paragraphs(none || tableOf(games, items, timeZone, currencies), owed, rest));
  });
}
