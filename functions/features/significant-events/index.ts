export { recordBatch, sizesInForce } from "./record.ts";
export { readListedEvents } from "./records.ts";
export { SIGNIFICANT_COLUMNS, type SignificantRow, significantRows } from "./rows.ts";
