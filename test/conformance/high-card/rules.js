import { DECK, defineGame, RANKS, rankOf } from "croupier-rgs/game";

const height = (card) => RANKS.indexOf(rankOf(card));

/** The higher card wins even money. A player with a low card may double the stake. */
export const highCard = ({ tiesPush, earlier = [] }) =>
  defineGame({
    id: "high-card",
    name: "High Card",
    version: tiesPush ? "ties-push-v1" : "ties-lose-v1",
    earlier,
    return: tiesPush ? 1 : 48 / 51,
    maxPayout: 4,
    maxStaked: 2,
    bet: { back: ["red", "blue"] },
    start({ stake, random }) {
      const [card, dealerCard] = random.shuffle(DECK);
      return { stake, card, dealerCard, shown: false };
    },
    hidden: ["dealerCard"],
    actions: {
      showDown: { play: (round) => ({ ...round, shown: true }) },
      double: {
        allowed: ({ card }) => height(card) < 6,
        cost: ({ stake }) => stake,
        play: (round) => ({ ...round, stake: 2 * round.stake, shown: true }),
      },
    },
    payout({ stake, card, dealerCard, shown }) {
      if (!shown) return null;
      if (height(card) === height(dealerCard)) return tiesPush ? stake : 0;
      return height(card) > height(dealerCard) ? 2 * stake : 0;
    },
    view: (round, { over }) => ({ card: round.card, dealerCard: over ? round.dealerCard : null }),
  });
