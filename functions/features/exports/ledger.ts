import { termOf } from "../../../domain/account/terms.ts";
import { LEDGER_COLUMNS, type LedgerRow, ledgerRows } from "../rounds/index.ts";
import { fromAccounts, type Sheet } from "./sheet.ts";

export const ledgerSheet: Sheet<LedgerRow> = {
  columns: LEDGER_COLUMNS,
  chunks: ({ db, games }, job) => fromAccounts(db, job, (commit) => ledgerRows(games, commit, job.timeZone)),
  totalsOf(row) {
    const term = termOf({ ...row, entry: row.type });
    return term ? { [`${row.currency}/${term.figure}`]: term.amount } : {};
  },
};
