// The published rules once more, sharing no code with the product: Node's own HMAC, and pokersolver for the hands.
import { createHash, createHmac } from "node:crypto";
import pokersolver from "pokersolver";

const { Hand } = pokersolver;

export const commitmentFor = (serverSeed) => createHash("sha256").update(Buffer.from(serverSeed, "hex")).digest("hex");

export const newDeck = () => [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

export function bytesFor({ serverSeed, clientSeeds }, blocks) {
  const block = (i) => [
    ...createHmac("sha256", Buffer.from(serverSeed, "hex"))
      .update(`${clientSeeds.join(",")}:${i}`)
      .digest(),
  ];
  return Array.from({ length: blocks }, (_, i) => block(i)).flat();
}

export function deckFor(fairness) {
  const [bytes, deck] = [bytesFor(fairness, 6), newDeck()];
  for (let n = 52; n > 1; ) {
    const b = bytes.shift();
    if (b >= 256 - (256 % n)) continue;
    [deck[n - 1], deck[b % n]] = [deck[b % n], deck[n - 1]];
    n--;
  }
  return deck;
}

export function cardsFor(fairness) {
  const deck = deckFor(fairness);
  const hands = [...fairness.clientSeeds, "dealer"].map(() => []);
  for (const hand of [...hands, ...hands]) hand.push(deck.shift());
  const [, a, b, c, , d, , e] = deck;
  return { dealer: hands.pop(), hands, board: [a, b, c, d, e] };
}

function bonusTimes(hole, dealer, shared) {
  const name = (cards) =>
    cards
      .map(([rank]) => rank)
      .sort()
      .join("");
  const suited = hole[0][1] === hole[1][1];
  const odds = {
    AA: shared && name(dealer) === "AA" ? 1000 : 30,
    AK: suited ? 25 : 15,
    AQ: suited ? 20 : 5,
    AJ: suited ? 20 : 5,
    KK: 10,
    QQ: 10,
    JJ: 10,
  };
  const toOne = odds[name(hole)] ?? (hole[0][0] === hole[1][0] ? 3 : null);
  return toOne === null ? 0 : toOne + 1;
}

/** What each seat is owed, given the bets that it made. */
export function owedFor(fairness, bets, shared) {
  const { hands, dealer, board } = cardsFor(fairness);
  const house = Hand.solve([...dealer, ...board]);
  return bets.map(({ ante, bonus, flop, turn, river }, place) => {
    const side = bonus * bonusTimes(hands[place], dealer, shared);
    if (flop === 0) return side;
    const hand = Hand.solve([...hands[place], ...board]);
    const winners = Hand.winners([hand, house]);
    if (winners.length === 2) return side + ante + flop + turn + river;
    if (winners[0] !== hand) return side;
    const strong = ["Straight", "Flush", "Full House", "Four of a Kind", "Straight Flush"].includes(hand.name);
    return side + ante * (strong ? 2 : 1) + 2 * (flop + turn + river);
  });
}
