/* The balance that a casino last gave. It is only ever shown: nothing is decided by it. */

import type { Heard } from "../../../domain/account/view.ts";
import type { WalletId } from "../../../domain/money.ts";
import { type Database, getItem, type Item } from "../../store/database.ts";
import { hashedKey } from "../../store/tables.ts";
import { putRecord, type Write } from "../../store/transaction.ts";

const keyOf = ({ playerId, currency }: WalletId): Item => ({ pk: `balance#${hashedKey(playerId, currency)}`, sk: "-" });

export const readBalance = (db: Database, wallet: WalletId): Promise<Heard | undefined> =>
  getItem<Heard>(db, "state", keyOf(wallet));

export const putBalance = (db: Database, wallet: WalletId, balance: number | undefined, at: number): Write[] =>
  balance === undefined ? [] : [putRecord(db, { ...keyOf(wallet), balance, at })];
