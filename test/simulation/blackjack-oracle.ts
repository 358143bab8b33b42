// The example package's published rules once more, with none of its code or the product's.
import { bytesFor, newDeck } from "../support/oracle.ts";

function shoeFor(fairness) {
  const bytes = bytesFor(fairness, 16);
  const shoe = Array.from({ length: 6 }, newDeck).flat();
  return function draw() {
    const range = shoe.length > 256 ? 65_536 : 256;
    const value = range === 256 ? bytes.shift() : 256 * bytes.shift() + bytes.shift();
    if (value >= range - (range % shoe.length)) return draw();
    return shoe.splice(shoe.indexOf(shoe[value % shoe.length]), 1)[0];
  };
}

function totalOf(cards) {
  const low = cards.reduce((total, [rank]) => total + Math.min(10, "A23456789TJQK".indexOf(rank) + 1), 0);
  return low < 12 && cards.some(([rank]) => rank === "A") ? low + 10 : low;
}

function timesPaid(own, dealers, isNatural) {
  if (own > 21 || (own < dealers && dealers <= 21)) return 0;
  if (own === dealers) return 1;
  return isNatural ? 2.5 : 2;
}

/** The cards that are face up after these moves and, if that ends the round, what it staked and paid. */
export function blackjackFor(fairness, stake, moves) {
  const draw = shoeFor(fairness);
  const [first, up, second, hole] = [draw(), draw(), draw(), draw()];
  const [dealer, hands, left] = [[up, hole], [{ cards: [first, second], stake }], [...moves]];
  const isNatural = totalOf([first, second]) === 21;
  for (let place = 0; place < hands.length && totalOf(dealer) < 21; place++) {
    const hand = hands[place];
    for (let move; move !== "stand" && move !== "double"; ) {
      if (hand.cards.length === 1) hand.cards.push(draw());
      if (totalOf(hand.cards) >= 21 || (hands.length > 1 && first[0] === "A")) break;
      move = left.shift();
      if (!move) return { shown: [up, ...hands.flatMap(({ cards }) => cards)] };
      if (move === "split") hands.splice(place + 1, 0, { cards: [hand.cards.pop()], stake });
      if (move === "double") hand.stake *= 2;
      if (move === "hit" || move === "double") hand.cards.push(draw());
    }
  }
  const isContested = !isNatural && hands.some(({ cards }) => totalOf(cards) <= 21);
  while (isContested && totalOf(dealer) < 17) dealer.push(draw());
  const sum = (amountOf) => hands.reduce((total, hand) => total + amountOf(hand), 0);
  return {
    staked: sum((hand) => hand.stake),
    paid: sum((hand) => hand.stake * timesPaid(totalOf(hand.cards), totalOf(dealer), isNatural)),
  };
}
