const OF_PLAYERS = new Map([
  ["excluded", "player.excluded"],
  ["limit-set", "player.limit_set"],
]);

/** The type of the item for a significant event of this type. */
export const typeOfSignificant = (type: string): string =>
  OF_PLAYERS.get(type) ?? `significant.${type.replaceAll("-", "_")}`;

/** The item that stands in the place of a logged commit's items, if that commit is damaged or lost. */
export const ENTRY_SKIPPED = "log.entry_skipped";

/** All but `void`, which the feed gives as `round.voided`. A test holds this list to the manual's. */
const SIGNIFICANT_TYPES = [
  ...["adjustment", "negative-balance", "large-win", "large-wager", "large-deposit", "large-withdrawal"],
  ...["large-wins-summed", "large-wagers-summed", "large-deposits-summed", "large-withdrawals-summed"],
  ...["limit-set", "excluded", "suspended", "reinstated", "sessions-closed"],
  ...["free-rounds-granted", "free-rounds-cancelled"],
  ...["game-disabled", "game-enabled", "play-disabled", "play-enabled"],
  ...["table-opened", "table-changed", "table-closed", "seeds-often-withheld", "ante-returned"],
  ...["pay-table-changed", "setting-changed", "currency-added", "export", "rtp-breach"],
  ...["software-changed", "software-check-failed", "outage", "outside-change", "clock-corrected"],
  ...[
    "platform-configured",
    "platform-suspended",
    "platform-resumed",
    "platform-secret-set",
    "platform-wallet-checked",
  ],
  ...["platform-key-published", "platform-key-switched"],
  ...["platform-transaction-retried", "platform-transaction-resolved"],
  ...["webhook-rewound", "webhook-item-skipped", "webhook-resumed", "webhook-secret-rotated"],
  ...["cut-mended", "log-entries-lost", "witness-saw-fork"],
];

export const FEED_TYPES: readonly string[] = [
  ...["ledger.entry", "round.settled", "round.voided", ENTRY_SKIPPED],
  ...SIGNIFICANT_TYPES.map(typeOfSignificant),
];

/** Most types start with `significant`, so that word tells nothing about which one was meant. */
function letterPairs(type: string): Set<string> {
  const letters = type.toLowerCase().replace(/^significant|[^a-z]/g, "");
  return new Set(Array.from(letters.slice(1), (_, start) => letters.slice(start, start + 2)));
}

/** The real type that shares the largest part of its pairs of letters with this text. */
export function nearestFeedType(text: string): string {
  const typed = letterPairs(text);
  function likeness(type: string): number {
    const real = [...letterPairs(type)];
    return real.filter((pair) => typed.has(pair)).length / (real.length + typed.size);
  }
  return FEED_TYPES.reduce((best, type) => (likeness(type) > likeness(best) ? type : best));
}
