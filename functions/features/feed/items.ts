import { account, entriesOf } from "../../../domain/account/account.ts";
import { voidReason } from "../../../domain/books/significant.ts";
import type { Thresholds } from "../../../domain/books/sizes.ts";
import { dayOf } from "../../../domain/calendar.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import type { FeedItem } from "../../../domain/feed/items.ts";
import { ENTRY_SKIPPED, typeOfSignificant } from "../../../domain/feed/types.ts";
import { PLAY_MONEY } from "../../../domain/money.ts";
import { isoTime } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import type { Store } from "../../core/runtime.ts";
import { readRound } from "../../core/stored-round.ts";
import type { Unreadable } from "../../store/find-commits.ts";
import type { Entry } from "../log/index.ts";
import { LEDGER_COLUMNS, ledgerRows, ROUND_COLUMNS, roundRows } from "../rounds/index.ts";
import { SIGNIFICANT_COLUMNS, significantRows } from "../significant-events/index.ts";

type Row = Record<string, unknown>;
type Told = Pick<FeedItem, "type" | "data">;

const inColumns = (columns: readonly string[], row: Row): Row =>
  Object.fromEntries(columns.map((name) => [name, row[name] ?? null]));

/**
 * A seat's void comes with the commit that books it, so that it stands among that player's items. A live round has no
 * row in the export of rounds, so the item has the fields of the void's significant event too.
 */
async function voidsIn(
  { db, games }: Store,
  commit: Commit,
  reversal: Row | undefined,
  settings: Settings,
): Promise<Told[]> {
  const events = splitStreamName(commit.stream).kind === account.kind ? eventsOf(account, commit) : [];
  const free = events.find((event) => event.type === "free-round-voided");
  const roundId = (free ?? entriesOf(commit).find(({ entry }) => entry === "void"))?.roundId;
  const game = roundId && games.find(roundId);
  if (!roundId || !game) return [];
  const { record, trace } = await readRound(db, game, roundId);
  const voiding = record.commits.find((each) => voidReason(game, each) !== undefined);
  const rows = voiding ? await significantRows({ db, games }, voiding, settings.timeZone, settings.sizes) : [];
  const playerId = splitStreamName(commit.stream).id;
  const row = rows.find((each) => each.type === "void" && each.playerId === playerId);
  if (!row || !trace.round) return [];
  const { rulesVersion, startedAt } = trace.round;
  const live = {
    ...row,
    at: isoTime(commit.at),
    day: dayOf(commit.at, settings.timeZone),
    rulesVersion,
    shared: game.outcome(trace.round).shared,
    seat: (row.before as { seat: number }).seat,
    ...{ staked: 0, paid: 0, bonusStaked: 0, bonusPaid: 0, freeRound: free?.grantId, freePaid: 0 },
    startedAt: isoTime(startedAt),
    endedAt: row.at,
  };
  const data = { ...inColumns(SIGNIFICANT_COLUMNS, row), ...inColumns(ROUND_COLUMNS, reversal ?? live) };
  return [{ type: "round.voided", data }];
}

/** The player whose account an entry is of, if it is an account's. */
export function playerOfEntry({ stream }: Entry): string | null {
  const { kind, id } = splitStreamName(stream);
  return kind === account.kind ? id : null;
}

/** The commit's own time cannot be known, so this has the time of the reading. */
export function skippedItem(entry: Entry, { cause, detail }: Unreadable, now: number): FeedItem {
  const data = { index: entry.index, playerId: playerOfEntry(entry), cause, detail };
  return { id: `${entry.hash.slice(0, 32)}-skipped`, type: ENTRY_SKIPPED, timestamp: isoTime(now), data };
}

/** The settings that were in force at a commit. */
export interface Settings {
  timeZone: string;
  sizes: Thresholds;
}

/** What the feed says of a commit that is not a round's. An item's id follows from the commit's hash. */
export async function itemsOf({ db, games }: Store, commit: Commit, settings: Settings): Promise<FeedItem[]> {
  const { timeZone, sizes } = settings;
  const seats = await roundRows({ db, games }, commit, timeZone);
  const significant = await significantRows({ db, games }, commit, timeZone, sizes);
  const reversal = seats.find(({ type }) => type === "reversal");
  const told: Told[] = [
    ...(await ledgerRows({ db, games }, commit, timeZone)).map((row) => ({
      type: "ledger.entry",
      data: inColumns(LEDGER_COLUMNS, row),
    })),
    ...seats
      .filter(({ type }) => type === "settlement")
      .map((row) => ({ type: "round.settled", data: inColumns(ROUND_COLUMNS, row) })),
    ...(await voidsIn({ db, games }, commit, reversal, settings)),
    ...significant.map((row) => ({ type: typeOfSignificant(row.type), data: inColumns(SIGNIFICANT_COLUMNS, row) })),
  ];
  const timestamp = isoTime(commit.at);
  return told
    .map(({ type, data }, number) => ({ id: `${commit.hash.slice(0, 32)}-${number}`, type, timestamp, data }))
    .filter(({ data }) => data.currency !== PLAY_MONEY);
}
