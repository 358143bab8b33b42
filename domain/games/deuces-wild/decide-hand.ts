import { shuffle } from "../../fairness/shuffle.ts";
import { type Refusal, refuse, refuseField } from "../../refusal.ts";
import { checkVoidable, MAX_CHANGES, noCommandFor } from "../../round.ts";
import type { Stamp } from "../../stream.ts";
import { deucesWildCategory } from "./category.ts";
import { dealtHand, drawnHand } from "./layout.ts";
import { bestHold } from "./odds/advice.ts";
import type { Hand, HandEvent } from "./round.ts";
import { COIN_VALUES, type CoinValue, coinsWon, deucesWildRules } from "./rules.ts";

export type HandCommand =
  { type: "hold"; positions: number[] } | { type: "draw"; positions?: number[] | undefined } | { type: "advise" };

type Dealt = Extract<HandEvent, { type: "hand-dealt" }>;

export function checkCoinValue(coinValue: CoinValue, offered: readonly CoinValue[]): Refusal | null {
  return offered.includes(coinValue) ? null : refuseField("coinValue", `must be one of ${offered.join(", ")}`);
}

export function deal(terms: Omit<Dealt, "type" | "cards">, serverSeed: string): Dealt {
  return { ...terms, type: "hand-dealt", cards: dealtHand(shuffle(serverSeed, [terms.clientSeed])) };
}

function draw(hand: Hand, held: number[], serverSeed: string): HandEvent {
  const cards = drawnHand(shuffle(serverSeed, [hand.clientSeed]), held);
  const category = deucesWildCategory(cards);
  const paid = coinsWon(deucesWildRules(hand.rulesVersion), category, hand.coins) * hand.coinValue;
  return { type: "hand-drawn", held, cards, category, paid, serverSeed };
}

const inOrder = (positions: readonly number[]): number[] => [...new Set(positions)].sort((a, b) => a - b);

export const mayHold = (hand: Hand): boolean => hand.decisions.length <= MAX_CHANGES;

export function decideHand(hand: Hand, command: HandCommand, serverSeed: () => string): HandEvent[] | Refusal {
  if (hand.status !== "playing") {
    return command.type !== "advise" && hand.decisions.at(-1)?.by === "system"
      ? refuse("timed-out", "The hand was left too long, and the system drew for you. Deal a new one.")
      : refuse("wrong-phase", `This hand is already ${hand.status}. Deal a new one.`);
  }
  switch (command.type) {
    case "hold":
      if (!mayHold(hand)) {
        return refuse(
          "too-many-changes",
          `A hand's holds can change ${MAX_CHANGES} times. Send the positions with the draw.`,
        );
      }
      return [{ type: "cards-held", positions: inOrder(command.positions) }];
    case "draw":
      return [draw(hand, inOrder(command.positions ?? hand.held ?? []), serverSeed())];
    case "advise":
      return hand.decisions.some(({ action }) => action === "advice") ? [] : [{ type: "advice-given" }];
  }
}

/** Finishes an abandoned hand: to the player's holds, or to the best hold if the player never chose. */
export function drawAbandoned(hand: Hand, serverSeed: string): HandEvent[] {
  const held = hand.held ?? bestHold(deucesWildRules(hand.rulesVersion), hand.dealt, hand.coins);
  return [draw(hand, held, serverSeed)];
}

export function redoHand(hand: Hand | null, event: HandEvent, stamp: Stamp, serverSeed: string): HandEvent[] | Refusal {
  const impossible = noCommandFor(event, stamp);
  if (!hand) {
    if (event.type !== "hand-dealt" || stamp.by !== "player") return impossible;
    return checkCoinValue(event.coinValue, event.coinValues ?? COIN_VALUES) ?? [deal(event, serverSeed)];
  }
  if (stamp.by === "staff") return checkVoidable(hand) ?? [{ type: "round-voided", serverSeed }];
  if (stamp.by === "system") {
    return hand.deadline !== null && stamp.at >= hand.deadline ? drawAbandoned(hand, serverSeed) : impossible;
  }
  const seed = (): string => serverSeed;
  if (event.type === "cards-held") return decideHand(hand, { type: "hold", positions: event.positions }, seed);
  if (event.type === "hand-drawn") return decideHand(hand, { type: "draw", positions: event.held }, seed);
  return event.type === "advice-given" ? decideHand(hand, { type: "advise" }, seed) : impossible;
}
