import { account, walletOf } from "../../../domain/account/account.ts";
import { type Progress, STUCK } from "../../../domain/account/delivery.ts";
import type { PlatformTransaction } from "../../../domain/account/events.ts";
import { winIdOf } from "../../../domain/account/platform.ts";
import { present } from "../../../domain/invariant.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { putTransaction, readTransaction, type StoredDelivery } from "./outbox.ts";

/** How long the worker leaves a transaction to the request that made it, on top of the platform's own time to answer. */
const REQUEST_MARGIN_MS = 3000;

/** The record of a transaction that an account's next commit will name. */
function deliveryOf(
  unit: UnitOfWork,
  playerId: string,
  { type: _type, ...transaction }: PlatformTransaction,
): StoredDelivery {
  const { config, holdOutbox } = unit.runtime;
  const { state, head } = unit.guard(account, playerId);
  const decimals = present(walletOf(state, transaction.currency).decimals, "the wallet's decimals");
  const now = unit.now();
  const timeoutMs = 1000 * (config.platforms[transaction.platform]?.timeoutSeconds ?? 0);
  const nextAt = unit.bettor?.playerId === playerId ? now + timeoutMs + REQUEST_MARGIN_MS : now;
  const progress = holdOutbox ? ({ ...STUCK, cause: "restore" } as const) : ({ status: "pending", nextAt } as const);
  const fresh = { createdAt: now, updatedAt: now, attempts: 0, lastAnswer: null, revision: 0 };
  return { ...transaction, ...fresh, ...progress, playerId, decimals, version: head.version + 1 };
}

/** Puts a win or a rollback into the outbox, in the transaction that owes it. A bet is for the request to see to. */
export function addOutgoing(
  unit: UnitOfWork,
  playerId: string,
  transaction: PlatformTransaction,
  more: Progress = {},
): void {
  const delivery = { ...deliveryOf(unit, playerId, transaction), ...more };
  unit.outgoing.push(delivery);
  if (delivery.kind !== "bet") unit.also(...putTransaction(unit.runtime.db, delivery));
}

/** Before a void: the account has let go of a settled round's bets, and its win still knows them. */
export async function recallBets(unit: UnitOfWork, { playerId, currency }: WalletId, roundId: string): Promise<void> {
  const { state } = await unit.read(account, playerId);
  if (!state.platform) return;
  const bets =
    walletOf(state, currency).open[roundId]?.bets ??
    (await readTransaction(unit.runtime.db, winIdOf(playerId, roundId)))?.bets;
  if (bets) unit.settledBets.set(playerId, bets);
}
