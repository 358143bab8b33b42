import { account, entriesOf, fundsAfter, fundsBefore } from "../account/account.ts";
import type { Booked } from "../account/events.ts";
import { termOf } from "../account/terms.ts";
import { correctionIn } from "../clock.ts";
import { type Commit, eventsOf } from "../commit.ts";
import type { BookableGame } from "../games/game.ts";
import type { Games } from "../games/games.ts";
import type { Currency } from "../money.ts";
import { platformAggregate, platformChange } from "../platform.ts";
import { isoTime, isoTimeOrNull, type Round } from "../round.ts";
import { type ActorKind, type Event, splitStreamName } from "../stream.ts";
import { type HouseEvent, houseAggregate, type Noted } from "./house.ts";
import type { RtpLine } from "./monitor.ts";
import { protectionChanges } from "./protection-changes.ts";
import { type Sizes, sizesFor, type Thresholds } from "./sizes.ts";
import { alwaysRecorded } from "./watched-settings.ts";

export type SignificantEvent = {
  at: string;
  type: string;
  actor: ActorKind;
  actorId: string | null;
  playerId: string | null;
  currency: Currency | null;
  game: string | null;
  roundId: string | null;
  amount: number | null;
  reference: string | null;
  reason: string | null;
  before: unknown;
  after: unknown;
};

type Facts = Partial<SignificantEvent> & { type: string };

/** A line of the RTP report that was beyond its limits over some days, and when the monitor saw it. */
export interface Breach {
  at: number;
  currency: Currency;
  from: string;
  to: string;
  line: RtpLine;
}

const BLANK = {
  playerId: null,
  currency: null,
  game: null,
  roundId: null,
  amount: null,
  reference: null,
  reason: null,
  before: null,
  after: null,
};

function eventOf(commit: Commit, facts: Facts): SignificantEvent {
  return { at: isoTime(commit.at), actor: commit.actor, actorId: commit.private.actorId ?? null, ...BLANK, ...facts };
}

function typeOf({ entry, amount, from, after: [balance] }: Booked, sizes: Sizes): string | null {
  if (entry === "adjustment") return "adjustment";
  if ((entry === "payout" || entry === "free-win") && amount >= sizes.significantWin) return "large-win";
  if (entry === "collect" && amount >= sizes.significantWager) return "large-wager";
  if ((entry === "deposit" || entry === "withdrawal") && amount >= sizes.significantTransfer) return `large-${entry}`;
  return from === "balance" && balance < 0 ? "negative-balance" : null;
}

function inLedger(games: Games, entry: Booked, playerId: string, thresholds: Thresholds): Facts[] {
  const type = typeOf(entry, sizesFor(thresholds, entry.currency));
  if (type === null) return [];
  const after = fundsAfter(entry);
  return [
    {
      type,
      playerId,
      currency: entry.currency,
      game: entry.roundId === undefined ? (entry.game ?? null) : games.of(entry.roundId).id,
      roundId: entry.roundId ?? null,
      amount: type === "negative-balance" ? after.balance : (termOf(entry)?.amount ?? null),
      reference: entry.reference ?? null,
      reason: entry.private?.reason ?? null,
      before: fundsBefore(entry),
      after,
    },
  ];
}

const inNote = ({ what, private: secret, ...facts }: Noted): Facts => ({ ...facts, ...secret, type: what }) as Facts;

function inOffer(event: Extract<HouseEvent, { type: "game-offered" | "game-withdrawn" }>): Facts | [] {
  const [before, after] = [event.before, event.type === "game-offered" ? event.rulesVersion : null];
  if (before === after) return [];
  return {
    type: "pay-table-changed",
    game: event.game,
    reason: "A changed config came into use",
    before: before === null ? null : { rulesVersion: before },
    after: { rulesVersion: after },
  };
}

function inHouse(games: Games, commit: Commit): Facts[] {
  return eventsOf(houseAggregate, commit).flatMap((event): Facts | [] => {
    if (event.type === "settings-recorded" || event.type === "currency-scaled") return [];
    if (event.type === "currency-added")
      return { type: event.type, currency: event.currency, after: { decimals: event.decimals } };
    if (event.type === "noted") return inNote(event);
    if (event.type === "game-offered" || event.type === "game-withdrawn") return inOffer(event);
    if (event.type === "export-requested") {
      const { type: _type, exportId, private: secret, ...terms } = event;
      const { playerId, reason } = secret;
      return { type: "export", reference: exportId, playerId, reason, after: terms };
    }
    const { name, before, after } = event;
    const game = games.all.find(({ payTable }) => payTable?.setting === name)?.id ?? null;
    return {
      type: game ? "pay-table-changed" : "setting-changed",
      game,
      reason:
        before === null && (commit.version === 1 || alwaysRecorded(games).includes(name))
          ? "The first config came into use"
          : "A changed config came into use",
      before: before === null ? null : { [name]: before },
      after: { [name]: after },
    };
  });
}

const ofPlatform = (commit: Commit, name: string): Facts[] =>
  eventsOf(platformAggregate, commit).map((event) => ({ ...platformChange(event), reference: name }));

/** What a venue's significant event may have. Without `after`, its other fields stand for that. */
type VenueChange = Event & Partial<Pick<SignificantEvent, "currency" | "roundId" | "amount" | "before" | "after">>;

function atVenue(games: Games, commit: Commit, venueId: string): Facts[] {
  const game = games.ofStream(commit.stream, "venue");
  if (!game) return [];
  const significant: VenueChange[] = eventsOf(game.venue, commit).filter((event) => game.venue.isSignificant?.(event));
  return significant.map((event) => {
    const {
      type,
      private: secret,
      currency = null,
      roundId = null,
      amount = null,
      before = null,
      after,
      ...terms
    } = event;
    const { reason = null, playerId = null }: Partial<SignificantEvent> = secret ?? {};
    const facts = { type, playerId, currency, game: game.id, roundId, amount, reference: venueId, reason, before };
    return { ...facts, after: after ?? (Object.keys(terms).length > 0 ? terms : null) };
  });
}

/** A casino's own grants are its business, and may come by the thousand. */
function grantsByStaff(commit: Commit, playerId: string): Facts[] {
  return (commit.actor === "staff" ? eventsOf(account, commit) : []).flatMap((event): Facts | [] => {
    if (event.type !== "free-rounds-granted" && event.type !== "free-rounds-cancelled") return [];
    const facts = { type: event.type, playerId, currency: event.currency, reason: event.private?.reason ?? null };
    if (event.type === "free-rounds-cancelled") return { ...facts, reference: event.grantId };
    const { id, game, count, stake, expiresAt } = event.grant;
    const after = { count, stake, expiresAt: isoTimeOrNull(expiresAt) };
    return { ...facts, game, reference: id, amount: count * stake, after };
  });
}

function corrected(commit: Commit, subject: Partial<SignificantEvent>): Facts[] {
  const correction = correctionIn(commit);
  if (!correction) return [];
  const times = { before: { at: isoTime(correction.from) }, after: { at: isoTime(commit.at) } };
  return [{ type: correction.type, ...subject, reason: "A server's clock had been ahead", ...times }];
}

/** What is significant in a commit, apart from the void of a round. */
export function significantIn(games: Games, commit: Commit, thresholds: Thresholds): SignificantEvent[] {
  const { kind, id } = splitStreamName(commit.stream);
  const facts: Facts[] = [
    ...entriesOf(commit).flatMap((entry) => inLedger(games, entry, id, thresholds)),
    ...protectionChanges(commit),
    ...(kind === account.kind ? grantsByStaff(commit, id) : []),
    ...(kind === houseAggregate.kind ? inHouse(games, commit) : []),
    ...(kind === platformAggregate.kind ? ofPlatform(commit, id) : []),
    ...atVenue(games, commit, id),
    ...corrected(commit, kind === account.kind ? { playerId: id } : { reference: id }),
  ];
  return facts.map((each) => eventOf(commit, each));
}

/** The reason for the void in a round's commit, or undefined if there is no void in it. */
export function voidReason(game: BookableGame, commit: Commit): string | null | undefined {
  const voided: { private?: { reason?: string } } | undefined = eventsOf(game.round, commit).find(
    ({ type }) => type === "round-voided",
  );
  return voided && (voided.private?.reason ?? null);
}

/** One event for each seat. Its amount is what the void gives the player, less what it takes back. */
export function voidEvents(game: BookableGame, round: Round, commit: Commit): SignificantEvent[] {
  const reason = voidReason(game, commit) ?? null;
  return game.outcome(round).seats.map(({ playerId, seat, staked, paid }) =>
    eventOf(commit, {
      type: "void",
      playerId,
      currency: round.currency,
      game: game.id,
      roundId: round.id,
      amount: (round.freeRound === undefined ? staked : 0) - (paid ?? 0),
      reason,
      before: { status: paid === null ? "live" : "settled", seat, staked, paid },
      after: { status: "voided" },
    }),
  );
}

export function breachNote({ currency, from, to, line: { game, detail, ...figures } }: Breach): Noted {
  return { what: "rtp-breach", currency, game, after: { from, to, ...figures }, private: { reason: detail } };
}

/** For a breach that is no commit, as release 0.1.0 kept them. */
export const breachEvent = (breach: Breach): SignificantEvent => ({
  at: isoTime(breach.at),
  actor: "system",
  actorId: null,
  ...BLANK,
  ...inNote(breachNote(breach)),
});
