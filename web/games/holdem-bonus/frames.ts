import type { HoldemRound, SeatView } from "../../../client/index.ts";
import { STREETS, type Street } from "../../../domain/games/holdem-bonus/rules.ts";
import type { Frame } from "../../play/game.ts";
import type { I18n } from "../../words/i18n.ts";
import { wasDealt } from "./felt/seat-row.tsx";

const BOARD_AFTER: Record<Street, number> = { flop: 3, turn: 4, river: 5 };
const HIDDEN = { cards: null, category: null, best: null };

/** The table once the first `streets` have been decided. Null is before the deal. */
function rewind(round: HoldemRound, streets: number | null): HoldemRound {
  const decided = STREETS.slice(0, streets ?? 0);
  const rewindSeat = (seat: SeatView): SeatView => {
    const bets = { ...seat.bets, flop: 0, turn: 0, river: 0 };
    for (const street of decided) bets[street] = seat.bets[street];
    const shown = streets !== null && (seat.you || bets.flop > 0);
    return {
      ...seat,
      ...HIDDEN,
      cards: shown ? seat.cards : null,
      bonusLine: shown ? (seat.bonusLine === "aces-both" ? "aces" : seat.bonusLine) : null,
      folded: seat.folded && decided.length > 0,
      bets,
      staked: Object.values(bets).reduce((sum, bet) => sum + bet),
      result: null,
      paid: null,
      payouts: null,
    };
  };
  const last = decided.at(-1);
  return {
    ...round,
    status: streets === null ? "betting" : "playing",
    board: round.board.slice(0, last ? BOARD_AFTER[last] : 0),
    dealer: HIDDEN,
    seats: round.seats.map(rewindSeat),
  };
}

export function framesOf({ say }: I18n, round: HoldemRound): Frame[] {
  if (round.status === "cancelled") return [];
  const bets = { round: rewind(round, null), caption: say("history.betsPlaced") };
  if (!wasDealt(round)) return [bets];
  const own = round.seats.find(({ you }) => you)?.seat;
  const streets = STREETS.flatMap((street, index): Frame[] => {
    const acts = round.decisions.flatMap(({ seat = 0, action, by, ...decision }) => {
      const who = seat === own ? say("holdem.felt.you") : say("holdem.felt.seat", { seat });
      if (decision.street === street && action === "advice") return [`${who}: ${say("shell.hint")}`];
      if (decision.street !== street || !(action === "bet" || action === "check" || action === "fold")) return [];
      return [`${who}: ${say(`holdem.${action}`)}${by === "system" ? ` (${say("history.bySystem")})` : ""}`];
    });
    const caption = `${say(`holdem.spot.${street}`)}. ${acts.join(". ")}.`;
    return acts.length > 0 ? [{ round: rewind(round, index + 1), caption }] : [];
  });
  return [bets, { round: rewind(round, 0), caption: say("history.dealt") }, ...streets];
}
