import * as z from "zod";
import { type Card, rankOf } from "../../cards/card.ts";
import { POKER_CATEGORIES, type PokerCategory } from "../../cards/categories.ts";
import { bestFive, rankHand } from "../../cards/poker-hand.ts";
import { cardSchema } from "../../cards/schema.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import { isRefusal } from "../../refusal.ts";
import { type Head, isLive, isoTimeOrNull, roundView, venueIdOf, viewRound } from "../../round.ts";
import { type Event, withoutPrivate } from "../../stream.ts";
import type { Viewer } from "../game.ts";
import { checkBetting, checkChanges, checkTurn, placeBet } from "./decide-round.ts";
import type { HoleCards } from "./layout.ts";
import { paidTo } from "./money.ts";
import { bonusLine, bonusOdds, RESULTS, total } from "./payouts.ts";
import {
  awaitsSeeds,
  type HoldemRound,
  hasFolded,
  isShared,
  owesSeed,
  type Seat,
  seatOf,
  seatToAct,
  streetOf,
  takesBets,
  timeToBet,
} from "./round.ts";
import { betsSchema, limitsSchema, type RoundEvent } from "./round-events.ts";
import { BONUS_LINES, holdemRules, RULE_SETS, STREETS } from "./rules.ts";

/** What a wallet's private table is called in the API. */
export const HEADS_UP = "heads-up";

const shownHand = onFirstUse(() =>
  z.object({
    cards: z.array(cardSchema).nullable(),
    category: z.enum(POKER_CATEGORIES).nullable(),
    best: z.array(cardSchema).nullable(),
  }),
);

const seatView = onFirstUse(() =>
  shownHand().extend({
    seat: z.int(),
    you: z.boolean(),
    locked: z.boolean(),
    seedHash: z.string().nullable(),
    anteReturned: z.boolean(),
    folded: z.boolean(),
    left: z.boolean(),
    bonusLine: z.enum(BONUS_LINES).nullable(),
    bonusWin: z.int().nullable(),
    bets: betsSchema(),
    result: z.enum(RESULTS).nullable(),
    staked: z.int(),
    paid: z.int().nullable(),
    payouts: betsSchema().nullable(),
  }),
);

export const holdemRoundView = onFirstUse(() =>
  roundView()
    .extend({
      game: z.literal("holdem-bonus"),
      rules: z.enum(RULE_SETS),
      tableId: z.string(),
      limits: limitsSchema(),
      awaited: z.array(z.int()),
      betBy: z.iso.datetime().nullable(),
      bettingClosed: z.boolean(),
      withheld: z.array(z.int()),
      street: z.enum(STREETS).nullable(),
      toAct: z.int().nullable(),
      board: z.array(cardSchema),
      dealer: shownHand(),
      seats: z.array(seatView()),
    })
    .meta({ id: "HoldemRound" }),
);
export type HoldemRoundView = Parsed<typeof holdemRoundView>;

function categoryOf(cards: HoleCards, board: readonly Card[]): PokerCategory {
  if (board.length > 0) return rankHand([...cards, ...board]).category;
  return rankOf(cards[0]) === rankOf(cards[1]) ? "pair" : "high-card";
}

function showHand(cards: HoleCards | null, { board }: HoldemRound): Parsed<typeof shownHand> {
  return {
    cards,
    category: cards && categoryOf(cards, board),
    best: cards && board.length === 5 ? bestFive([...cards, ...board]) : null,
  };
}

/** The only reasons for which a seat's cards are shown. */
function isShown(round: HoldemRound, seat: Seat, you: boolean, viewer: Viewer): boolean {
  const faceUp = seat.acts.flop?.action === "bet";
  const bonusAtTheEnd = seat.settlement !== null && seat.bets.bonus > 0;
  return you || faceUp || bonusAtTheEnd || (viewer === "staff" && !isLive(round));
}

function viewSeat(round: HoldemRound, seat: Seat, you: boolean, viewer: Viewer): Parsed<typeof seatView> {
  const rules = holdemRules(round.rulesVersion);
  const cards = isShown(round, seat, you, viewer) ? seat.cards : null;
  const dealer = round.dealer?.cards ?? null;
  return {
    seat: seat.seat,
    you,
    locked: seat.locked,
    seedHash: seat.seedHash,
    anteReturned: seat.anteReturned,
    folded: hasFolded(seat),
    left: seat.left,
    ...showHand(cards, round),
    bonusLine: cards && bonusLine(rules, cards, dealer),
    bonusWin: cards && seat.bets.bonus * bonusOdds(rules, cards, dealer),
    bets: seat.bets,
    result: seat.settlement?.result ?? null,
    staked: total(seat.bets),
    paid: paidTo(seat),
    payouts: seat.settlement?.payouts ?? null,
  };
}

function actionsOf(round: HoldemRound, seat: Seat): string[] {
  if (awaitsSeeds(round)) return owesSeed(seat) ? ["reveal"] : [];
  if (!checkBetting(round, seat)) {
    const { ante, bonus } = seat.bets;
    const doubles = !isRefusal(placeBet(round, { seat: seat.seat, playerId: seat.playerId, ante: 2 * ante, bonus }));
    const changes = checkChanges(round, seat.seat) ? [] : doubles ? ["placeAnte", "doubleBet"] : ["placeAnte"];
    return ["deal", ...changes, "removeBet"];
  }
  const street = streetOf(round);
  if (street === null) return [];
  return ["bet", "check", "fold"].filter(
    (action) => !checkTurn(round, seat, action, action === "fold" ? "flop" : street),
  );
}

export function viewHoldemRound(round: HoldemRound, head: Head, viewer: Viewer): HoldemRoundView {
  const own = viewer === "staff" ? undefined : seatOf(round, viewer.playerId);
  const clientSeeds = round.seats.map((seat) => seat.clientSeed);
  return {
    ...viewRound(round, head, clientSeeds, own ? actionsOf(round, own) : []),
    game: "holdem-bonus",
    rules: holdemRules(round.rulesVersion).ruleSet,
    tableId: isShared(round) ? venueIdOf(round.id) : HEADS_UP,
    limits: round.limits,
    awaited: takesBets(round) ? round.awaited : [],
    betBy: isoTimeOrNull(own && isShared(round) ? timeToBet(round, own.seat) : null),
    bettingClosed: round.bettingClosed,
    withheld: round.withheld,
    street: streetOf(round),
    toAct: seatToAct(round)?.seat ?? null,
    board: round.board,
    dealer: showHand(round.dealer?.cards ?? null, round),
    seats: round.seats.map((seat) => viewSeat(round, seat, seat === own, viewer)),
  };
}

/** Events that tell no more than the table shows. Any other, a new kind included, gives away only its type. */
const OPEN_EVENTS: ReadonlySet<RoundEvent["type"]> = new Set([
  "round-opened",
  "bet-placed",
  "bet-removed",
  "bet-locked",
  "seat-awaited",
  "seat-excused",
  "betting-closed",
  "seed-revealed",
  "ante-returned",
  "acted",
  "seat-left",
  "advice-given",
  "board-dealt",
]);

export const disclose = (event: RoundEvent): Event =>
  OPEN_EVENTS.has(event.type) ? withoutPrivate(event) : { type: event.type };
