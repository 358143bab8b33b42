// What lies on the felt. Croupier's page adds the chips, the buttons and the panels.
import { RESULTS, WORDS } from "./words.js";

export { labels, steps } from "./words.js";

export default function Table({ round, stake, h, Card, Chip, say, money }) {
  const { dealer, hands, active } = round?.view ?? { dealer: null, hands: [], active: null };

  /** The first two cards arrive together, and so do those that the dealer draws. */
  function fan(cards, together) {
    const drawn = cards.map((card, place) =>
      h(Card, { key: `${round.id}/${place}`, card, order: place < together ? 2 * place : 0 }),
    );
    return h("div", { class: "bj-cards", style: { "--cards": cards.length } }, drawn);
  }

  function count({ total, soft }, isOpen) {
    return h("b", { class: "bj-total", "data-bust": total > 21 }, soft && isOpen ? `${total - 10}/${total}` : total);
  }

  const spot = (amount) =>
    h("div", { class: "bj-spot" }, h(Chip, { value: amount }), h("span", { class: "unseen" }, money(amount)));

  function playerHand(hand, place) {
    const { cards, result, paid } = hand;
    const name = say(WORDS.hand, { number: place + 1 });
    const verdict = result && [say(RESULTS[result]), paid > 0 && h("small", null, ` ${money(paid)}`)];
    return h(
      "div",
      { key: place, class: "bj-hand", role: "group", "aria-label": name, "aria-current": place === active },
      fan(cards, 2),
      h("div", { class: "bj-bet" }, spot(hand.stake), count(hand, place === active)),
      h("p", { class: "bj-result", "data-result": result }, verdict),
    );
  }

  const emptyPlaces = () => h("div", { class: "bj-cards" }, h("i"), h("i"));
  const waitingHand = () =>
    h(
      "div",
      { class: "bj-hand" },
      emptyPlaces(),
      h("div", { class: "bj-bet" }, spot(stake)),
      h("p", { class: "bj-result" }),
    );

  const arc = (id, path, phrase) => [
    h("path", { id, d: path }),
    h("text", { class: id }, h("textPath", { href: `#${id}`, startOffset: "50%" }, say(phrase))),
  ];

  return h(
    "div",
    { class: "bj", "data-hands": hands.length },
    h(
      "div",
      { class: "bj-shoe", "aria-hidden": true },
      [0, 1, 2].map(() => h(Card, { card: null })),
    ),
    h(
      "div",
      { class: "bj-dealer", role: "group", "aria-label": say(WORDS.dealer), "aria-live": "polite" },
      dealer ? fan(active === null ? dealer.cards : [...dealer.cards, null], Infinity) : emptyPlaces(),
      dealer && count(dealer, false),
    ),
    h(
      "svg",
      { class: "bj-print", viewBox: "0 0 600 104" },
      arc("bj-pays", "M20 0Q300 84 580 0", WORDS.pays),
      h("path", { class: "bj-band", d: "M22 14Q300 98 578 14L586 42Q300 128 14 42Z" }),
      arc("bj-stands", "M16 33Q300 119 584 33", WORDS.stands),
    ),
    h("div", { class: "bj-hands", "aria-live": "polite" }, round ? hands.map(playerHand) : waitingHand()),
  );
}
