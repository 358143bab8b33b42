import { termOf } from "../../../domain/account/terms.ts";
import {
  LEDGER_COLUMNS,
  type LedgerRow,
  ledgerRows,
  ROUND_COLUMNS,
  type RoundRow,
  roundRows,
} from "../rounds/index.ts";
import { fromAccounts, type Sheet } from "./sheet.ts";

export const ledgerSheet: Sheet<LedgerRow> = {
  columns: LEDGER_COLUMNS,
  chunks: ({ db, games }, job) => fromAccounts(db, job, (commit) => ledgerRows({ db, games }, commit, job.timeZone)),
  totalsOf(row) {
    const term = termOf({ ...row, entry: row.type });
    return term ? { [`${row.currency}/${term.figure}`]: term.amount } : {};
  },
};

export const roundsSheet: Sheet<RoundRow> = {
  columns: ROUND_COLUMNS,
  chunks: ({ db, games }, job) => fromAccounts(db, job, (commit) => roundRows({ db, games }, commit, job.timeZone)),
  totalsOf: ({ type, currency, staked, paid, freeRound, freePaid }) => {
    if (freeRound) return { [`${currency}/freePaid`]: freePaid };
    return type === "settlement"
      ? { [`${currency}/staked`]: staked, [`${currency}/paid`]: paid }
      : { [`${currency}/voidedStakes`]: -staked, [`${currency}/voidedPayouts`]: -paid };
  },
};
