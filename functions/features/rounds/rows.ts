/* The rows that a commit gives, for exports, the feed and the list of significant events. None leaves out play money. */

import { entriesOf } from "../../../domain/account/account.ts";
import { wonBy } from "../../../domain/account/free-rounds/grant.ts";
import { type Figure, termOf } from "../../../domain/account/terms.ts";
import { type EntryView, viewEntries } from "../../../domain/books/ledger-view.ts";
import { freeRoundsIn } from "../../../domain/books/postings.ts";
import { type Day, dayOf } from "../../../domain/calendar.ts";
import type { Commit } from "../../../domain/commit.ts";
import { present } from "../../../domain/invariant.ts";
import type { WalletId } from "../../../domain/money.ts";
import { isoTime, isoTimeOrNull, type Round } from "../../../domain/round.ts";
import { type ActorKind, splitStreamName } from "../../../domain/stream.ts";
import type { Store } from "../../core/runtime.ts";
import { withVoidReason } from "../../core/stored-round.ts";
import { loadStream } from "../../store/streams.ts";

export const LEDGER_COLUMNS = [
  ...["id", "at", "day", "playerId", "currency", "type", "amount", "from", "to", "balance", "meter", "inPlay"],
  ...["roundId", "reference", "actor", "actorId", "reason", "game"],
];

export type LedgerRow = Omit<EntryView, "actor" | "reason"> &
  Pick<WalletId, "playerId" | "currency"> & {
    day: Day;
    actor: ActorKind;
    actorId: string | null;
    reason: string | null;
  };

export async function ledgerRows(store: Store, commit: Commit, timeZone: string): Promise<LedgerRow[]> {
  const rows: LedgerRow[] = [];
  for (const currency of new Set(entriesOf(commit).map((entry) => entry.currency))) {
    for (const view of viewEntries(store.games, commit, currency, "staff")) {
      const { actor, reason = null, ...entry } = await withVoidReason(store, view);
      rows.push({
        ...entry,
        day: dayOf(commit.at, timeZone),
        playerId: splitStreamName(commit.stream).id,
        currency,
        actor: actor.kind,
        actorId: actor.id ?? null,
        reason,
      });
    }
  }
  return rows;
}

export const ROUND_COLUMNS = [
  ...["roundId", "type", "at", "day", "game", "rulesVersion", "shared", "seat", "playerId", "currency"],
  ...["staked", "paid", "bonusStaked", "bonusPaid", "result", "category", "startedAt", "endedAt"],
  ...["subPartner", "freeRound", "freePaid"],
];

export type RoundRow = Record<"roundId" | "at" | "day" | "game" | "playerId" | "currency", string> &
  Record<"staked" | "paid" | "bonusStaked" | "bonusPaid" | "freePaid", number> &
  Record<
    "rulesVersion" | "result" | "category" | "startedAt" | "endedAt" | "subPartner" | "freeRound",
    string | null
  > & {
    type: "settlement" | "reversal";
    shared: boolean | null;
    seat: number | null;
  };

type Booking = Pick<
  RoundRow,
  "roundId" | "currency" | "type" | "staked" | "paid" | "subPartner" | "freeRound" | "freePaid"
>;

/** A free round's win is in `freePaid` alone, so that `staked` and `paid` still add up to the revenue. */
const freeBookings = (commit: Commit): Booking[] =>
  freeRoundsIn(commit).map((end) => ({
    roundId: end.roundId,
    currency: end.currency,
    subPartner: end.subPartner ?? null,
    type: end.type === "free-round-settled" ? "settlement" : "reversal",
    ...{ staked: 0, paid: 0, freeRound: end.grantId, freePaid: wonBy(end) },
  }));

function paidBookings(commit: Commit): Booking[] {
  const entries = entriesOf(commit).filter(({ game }) => game !== undefined);
  const terms = entries.flatMap((entry) => termOf(entry) ?? []);
  const sum = (wanted: Figure): number =>
    terms.reduce((total, { figure, amount }) => (figure === wanted ? total + amount : total), 0);
  const booked = [
    { type: "settlement", staked: sum("staked"), paid: sum("paid") },
    { type: "reversal", staked: 0 - sum("voidedStakes"), paid: 0 - sum("voidedPayouts") },
  ] as const;
  return booked
    .filter(({ staked }) => staked !== 0)
    .map((money) => {
      const { roundId, currency, subPartner = null } = present(entries[0], "the entry");
      return {
        ...money,
        roundId: present(roundId, "the entry's round"),
        currency,
        subPartner,
        freeRound: null,
        freePaid: 0,
      };
    });
}

/** The amounts come from the account, so that a row falls on the day of its booking. The rest comes from the round. */
export async function roundRows({ db, games }: Store, commit: Commit, timeZone: string): Promise<RoundRow[]> {
  const booked = [...paidBookings(commit), ...freeBookings(commit)];
  const roundId = booked[0]?.roundId;
  if (roundId === undefined) return [];
  const game = games.of(roundId);
  // A restore can keep an entry and lose its round, or its seat there.
  const round: Round | null = (await loadStream(db, game.round, roundId)).state;
  const playerId = splitStreamName(commit.stream).id;
  const { seats = [], shared = null } = round ? game.outcome(round) : {};
  const {
    seat = null,
    result = null,
    category = null,
    bets = [],
  } = seats.find((each) => each.playerId === playerId) ?? {};
  const bonus = bets.find(({ type }) => type === "bonus");
  return booked.map((money) => {
    const signed = (amount: number): number => (money.type === "reversal" ? 0 - amount : amount);
    return {
      ...money,
      at: isoTime(commit.at),
      day: dayOf(commit.at, timeZone),
      game: game.id,
      rulesVersion: round?.rulesVersion ?? null,
      shared,
      seat,
      playerId,
      bonusStaked: signed(bonus?.staked ?? 0),
      bonusPaid: signed(bonus?.paid ?? 0),
      result,
      category,
      startedAt: isoTimeOrNull(round?.startedAt ?? null),
      endedAt: isoTimeOrNull(round?.endedAt ?? null),
    };
  });
}
