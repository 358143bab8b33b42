const RANKS = "23456789TJQKA";

/** The coins that five cards win on the standard pay table, from the published rules and none of the product's code. */
export function deucesWildPays(cards, coins) {
  const naturals = cards.filter(([rank]) => rank !== "2");
  const wild = 5 - naturals.length;
  const ranks = naturals.map(([rank]) => RANKS.indexOf(rank));
  const kinds = new Set(ranks).size;
  const alike = wild + Math.max(...ranks.map((rank) => ranks.filter((other) => other === rank).length));
  const flush = new Set(naturals.map(([, suit]) => suit)).size === 1;
  const fits = (values) => kinds === naturals.length && Math.max(...values) - Math.min(...values) <= 4;
  const straight = fits(ranks) || fits(ranks.map((rank) => (rank === 12 ? -1 : rank)));
  const royal = flush && ranks.every((rank) => rank >= RANKS.indexOf("T"));
  const lines = [
    [royal && wild === 0, coins === 5 ? 800 : 250],
    [wild === 4, 200],
    [royal, 25],
    [alike === 5, 15],
    [straight && flush, 9],
    [alike === 4 || kinds === 2, 4],
    [flush, 3],
    [straight, 2],
    [alike === 3, 1],
  ];
  return coins * (lines.find(([made]) => made)?.[1] ?? 0);
}
