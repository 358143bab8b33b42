// Apart from round.ts, so that a page can list them without bundling the schema library.
export const ROUND_STATUSES = ["betting", "playing", "settled", "voided", "cancelled"] as const;
