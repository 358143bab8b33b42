export { breachKept, keepBreach, withBreaches } from "./breaches.ts";
export { eventInScope } from "./platform.ts";
export { readListedEvents } from "./records.ts";
export { SIGNIFICANT_COLUMNS, type SignificantRow, significantRows, sizesInForce } from "./rows.ts";
