export { LEDGER_COLUMNS, type LedgerRow, ledgerRows, ROUND_COLUMNS, type RoundRow, roundRows } from "./rows.ts";
