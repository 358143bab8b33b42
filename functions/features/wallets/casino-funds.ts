/* What is shown of money that a casino keeps. None of it is in an account's events, and nothing is decided by it. */

import { owedFor } from "../../../domain/account/delivery.ts";
import { type WalletView, withHeard } from "../../../domain/account/view.ts";
import type { Owed } from "../../../domain/owed.ts";
import { collect, type Database } from "../../store/database.ts";
import { readBalance, waitingFor } from "./outbox.ts";

/** Oldest first. A casino's player has an id of the form `platform:user`, and no outbox holds anything for another. */
export async function owedTo(db: Database, playerId: string): Promise<Owed[]> {
  const colon = playerId.indexOf(":");
  if (colon < 0) return [];
  const waiting = await collect(waitingFor(db, playerId.slice(0, colon), playerId));
  return waiting.toSorted((a, b) => a.createdAt - b.createdAt).flatMap((delivery) => owedFor(delivery) ?? []);
}

/** Gives a casino's own wallet the balance that the casino last named, and what it has yet to confirm. */
export async function withCasinoFunds(db: Database, wallet: WalletView): Promise<WalletView> {
  if (!wallet.platform) return wallet;
  const [heard, owed] = await Promise.all([readBalance(db, wallet), owedTo(db, wallet.playerId)]);
  return { ...withHeard(wallet, heard), owed: owed.filter(({ currency }) => currency === wallet.currency) };
}

/** Gives a round its part of what is owed, if it has one. */
export function withOwed<View extends { id: string }>(round: View, owed: readonly Owed[]): View {
  const own = owed.filter(({ roundId }) => roundId === round.id);
  return own.length > 0 ? { ...round, owed: own } : round;
}

export async function owedToAll(db: Database, players: readonly { playerId: string | null }[]): Promise<Owed[]> {
  const ids = new Set(players.flatMap(({ playerId }) => playerId ?? []));
  return (await Promise.all([...ids].map((id) => owedTo(db, id)))).flat();
}
