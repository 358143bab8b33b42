import type { Page, StaffClient } from "../../client/index.ts";
import { roundsOwedLines } from "../../client/staff/lines.ts";
import type { Currencies } from "../connections/currencies.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { timeIn } from "../output/format.ts";
import { columns, paragraphs, print } from "../output/print.ts";

type Options = ServerOptions & { limit: number } & Partial<Record<"from" | "to" | "currency" | "platform", string>>;
type Query = Omit<Options, keyof ServerOptions> & { cursor?: string };

interface Listing<Item> {
  page(staff: StaffClient, query: Query): Promise<Page<Item>>;
  header: string[];
  row(item: Item, currencies: Currencies): string[];
  notes?(items: Item[], currencies: Currencies): string[];
  none: string;
}

const PAGE = 200;
const FIGURES = ["Staked", "Paid", "Amount"];
const time = (iso: string): string => timeIn("UTC")(iso).slice(0, 19);

function list<Item>(options: Options, { page, header, row, notes, none }: Listing<Item>): Promise<void> {
  const { from, to, platform, currency, limit, json } = options;
  return withServer(options, async (staff, readCurrencies) => {
    const currencies = await readCurrencies();
    const filters = { from, to, platform, currency: currency && currencies.codeOf(currency) };
    const items: Item[] = [];
    let cursor: string | null | undefined;
    while (cursor !== null && items.length < limit) {
      const found = await page(staff, { ...filters, limit: Math.min(PAGE, limit - items.length), cursor } as Query);
      items.push(...found.items);
      cursor = found.cursor;
    }
    const more = cursor !== null;
    const rows = items.map((item) => row(item, currencies));
    const table = columns([header, ...rows], (column) => FIGURES.includes(header[column] ?? ""));
    const rest = more ? "There may be earlier ones. Narrow the search with --to, or raise --limit." : "";
    print(json, { items, more }, () =>
      paragraphs(items.length > 0 ? table : none, notes?.(items, currencies) ?? [], rest),
    );
  });
}

type RoundFilters = Pick<NonNullable<Parameters<StaffClient["allRounds"]>[0]>, "game" | "status">;

export function allRounds({
  game,
  status,
  table,
  ...options
}: Options & RoundFilters & { table?: string }): Promise<void> {
  return list(options, {
    page: (staff, query) => staff.allRounds({ ...query, game, status, tableId: table }),
    header: ["Time (UTC)", "Round", "Game", "Status", "Currency", "Staked", "Paid", "Players"],
    row({ id, startedAt, endedAt, game, status, currency, players }, { money }) {
      const total = (field: "staked" | "paid"): string =>
        players.some((each) => each[field] !== null)
          ? money(
              players.reduce((sum, each) => sum + (each[field] ?? 0), 0),
              currency,
            )
          : "-";
      const names = players.map(({ playerId }) => playerId).join(", ");
      return [time(endedAt ?? startedAt), id, game, status, currency, total("staked"), total("paid"), names];
    },
    notes: (rounds, { money }) => roundsOwedLines(rounds, money),
    none: "No round matches.",
  });
}

export function significantEvents({
  type,
  by,
  player,
  ...options
}: Options & { type?: string; by?: string; player?: string }): Promise<void> {
  return list(options, {
    page: (staff, query) => staff.significantEvents({ ...query, type, actorId: by, playerId: player }),
    header: ["Time (UTC)", "Type", "By", "About", "Amount", "Reason"],
    row: ({ at, type, actor, actorId, playerId, game, reference, currency, amount, reason, after }, { money }) => [
      time(at),
      type,
      actorId ?? actor,
      playerId ?? reference ?? game ?? (type === "setting-changed" ? Object.keys(after ?? {}).join() : ""),
      amount !== null && currency !== null ? `${money(amount, currency)} ${currency}` : "",
      reason?.replace(/\s+/g, " ") ?? "",
    ],
    none: "No significant event matches.",
  });
}
