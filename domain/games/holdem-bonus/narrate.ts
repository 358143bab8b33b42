import { inBrackets } from "../../cards/categories.ts";
import type { Audience } from "../entry.ts";
import { type Bets, total } from "./payouts.ts";
import type { RoundEvent, RoundEventOf } from "./round-events.ts";
import type { HoldemRoundView } from "./view.ts";

const RESULTS = { win: "wins", lose: "loses", push: "ties", fold: "has folded" } as const;

function betByBet(bets: Bets, { money }: Audience): string {
  const parts = Object.entries(bets).flatMap(([bet, amount]) => (amount > 0 ? `${bet} ${money(amount)}` : []));
  return parts.length > 0 ? `${money(total(bets))} (${parts.join(", ")})` : money(0);
}

function settlement(
  { dealer, seats }: RoundEventOf<"round-settled">,
  round: HoldemRoundView,
  audience: Audience,
): string[] {
  const { sees } = audience;
  const results = seats.flatMap(({ seat, result, category, payouts }) => {
    const shown = round.seats.find((each) => each.seat === seat);
    const cards = shown?.cards && (result !== "fold" || sees(seat)) ? ` with ${shown.cards.join(" ")}` : "";
    const line = `Seat ${seat} ${RESULTS[result]}${cards}${inBrackets(category)}.`;
    return shown && sees(seat)
      ? [line, `Staked ${betByBet(shown.bets, audience)}, paid ${betByBet(payouts, audience)}.`]
      : [line];
  });
  return [`The dealer shows ${dealer.cards.join(" ")}${inBrackets(dealer.category)}.`, ...results];
}

export function narrate(event: RoundEvent, round: HoldemRoundView, audience: Audience): string[] {
  const { money, sees } = audience;
  switch (event.type) {
    case "round-opened":
      return ["The round opens."];
    case "bet-placed": {
      const bonus = event.bonus > 0 ? ` and a bonus of ${money(event.bonus)}` : "";
      return [`Seat ${event.seat} bets an ante of ${money(event.ante)}${bonus}.`];
    }
    case "bet-removed":
      return [`Seat ${event.seat}'s bet is taken back.`];
    case "bet-locked":
      return [`Seat ${event.seat} asks for the deal.`];
    case "seat-awaited":
      return [`The deal now waits for seat ${event.seat} too.`];
    case "seat-excused":
      return [`Seat ${event.seat} leaves the table or sits out, and the deal no longer waits for it.`];
    case "betting-closed":
      return ["Betting closes. The bets, the seats and their seeds are fixed."];
    case "seed-revealed":
      return [`Seat ${event.seat} reveals its seed.`];
    case "seeds-withheld":
      return event.seats.map((seat) => `Seat ${seat} withholds its seed.`);
    case "round-cancelled":
      return [round.seats.length > 0 ? "The round is cancelled." : "No bet is left, so the round is cancelled."];
    case "cards-dealt":
      return round.seats.map(({ seat }) => {
        // While the round is live, the event comes without its hands.
        const cards = sees(seat) ? event.hands?.find((hand) => hand.seat === seat)?.cards : undefined;
        return `Seat ${seat} is dealt ${cards?.join(" ") ?? "two cards face down"}.`;
      });
    case "acted": {
      const act = event.action === "bet" ? `bets ${money(event.amount)}` : `${event.action}s`;
      const who = event.by === "system" ? `The system ${act} for seat ${event.seat}` : `Seat ${event.seat} ${act}`;
      return [`${who} before the ${event.street}.`];
    }
    case "ante-returned":
      return [`The casino's wallet has not answered seat ${event.seat}'s flop bet, so its ante goes back.`];
    case "seat-left":
      return [`Seat ${event.seat} leaves the table.`];
    case "advice-given":
      return [`Seat ${event.seat} is given advice before the ${event.street}.`];
    case "board-dealt":
      return [`The ${event.street} is ${event.cards.join(" ")}.`];
    case "round-settled":
      return settlement(event, round, audience);
    case "seat-paid":
      return [`Seat ${event.seat}'s result is booked.`];
    case "round-voided":
      return ["The round is voided."];
    case "seat-repaid":
      return [
        `Seat ${event.seat}'s stakes are returned${round.status === "voided" ? ", and any payout is taken back" : ""}.`,
      ];
  }
}
