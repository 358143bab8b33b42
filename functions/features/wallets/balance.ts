import { type Account, walletOf } from "../../../domain/account/account.ts";
import { viewWallet, type WalletView, withHeard } from "../../../domain/account/view.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { transact } from "../../store/transaction.ts";
import { withCasinoFunds } from "./casino-funds.ts";
import { deliverInTurn, type LastCall } from "./deliver.ts";
import { putBalance } from "./last-balance.ts";
import { newFor } from "./outbox.ts";
import { FRONT } from "./queue.ts";
import { reach } from "./wallet.ts";

/** Sends what a player is owed and no one has tried yet: after a void, or a round that another seat ended. */
export async function deliverOwed(runtime: Runtime, platform: string, playerId: string): Promise<LastCall | undefined> {
  if (!platformsOf(runtime).get(platform)) return undefined;
  const waiting = await newFor(runtime.db, { platform, playerId }, FRONT);
  // A bet that was given up is the worker's to roll back, so that it holds up nothing.
  const owed = waiting.filter(({ kind, unused }) => kind !== "bet" && !unused);
  return deliverInTurn(runtime, owed);
}

/** An unchanged balance is stored again only this often, so that most reads write nothing. */
const RESTAMP_MS = 60_000;

/** Asks the casino for a launched player's balance. If it does not answer, the last known balance is marked `unanswered`. */
export async function askBalance(
  runtime: Runtime,
  state: Account,
  { playerId, currency, launch }: Session,
): Promise<WalletView> {
  const { db } = runtime;
  const [{ platform }, { decimals }, id] = [state, walletOf(state, currency), { playerId, currency }];
  const lastHeard = (): Promise<WalletView> => withCasinoFunds(db, viewWallet(state, id));
  if (!platform || !platformsOf(runtime).get(platform) || !launch || decimals === undefined)
    return { ...(await lastHeard()), unanswered: true };
  const [{ wallet, party }] = await Promise.all([
    reach(runtime, { ...id, platform, decimals, launch }),
    deliverOwed(runtime, platform, playerId),
  ]);
  // What is owed is read first. A win that arrives in between is then still listed, and never missing from both.
  const last = await lastHeard();
  const { verdict, balance } = await wallet.balance(party);
  if (verdict !== "ok" || balance === undefined) return { ...last, unanswered: true };
  const at = runtime.now();
  const isRecent = last.balanceAt && Math.abs(at - Date.parse(last.balanceAt)) < RESTAMP_MS;
  if (balance !== last.balance || !isRecent) await transact(db, putBalance(db, id, balance, at));
  return withHeard(last, { balance, at });
}
