/* What is shown of money that a casino keeps. None of it is in an account's events, and nothing is decided by it. */

import { owedFor } from "../../../domain/account/delivery.ts";
import { type Heard, type WalletView, withHeard } from "../../../domain/account/view.ts";
import type { Owed } from "../../../domain/owed.ts";
import type { Database } from "../../store/database.ts";
import { readBalance } from "./last-balance.ts";
import { type StoredDelivery, waitingFor } from "./outbox.ts";

/** A wallet is shown after every command, so it reads no more than this many of a player's waiting transactions. */
const MOST_IN_WALLET = 100;

const owedOf = (waiting: StoredDelivery[]): Owed[] =>
  waiting.toSorted((a, b) => a.createdAt - b.createdAt).flatMap((delivery) => owedFor(delivery) ?? []);

/** Oldest first. A casino's player has an id of the form `platform:user`, and no outbox holds anything for another. */
export async function owedTo(db: Database, playerId: string): Promise<Owed[]> {
  const colon = playerId.indexOf(":");
  return colon < 0 ? [] : owedOf(await waitingFor(db, { platform: playerId.slice(0, colon), playerId }));
}

/** Gives a casino's own wallet the balance that the casino last named, and what it has yet to confirm. */
export async function withCasinoFunds(db: Database, wallet: WalletView, justHeard?: Heard): Promise<WalletView> {
  const { platform, playerId, currency } = wallet;
  if (!platform) return wallet;
  const [heard, waiting] = await Promise.all([
    justHeard ?? readBalance(db, wallet),
    waitingFor(db, { platform, playerId }, MOST_IN_WALLET + 1),
  ]);
  const owed = owedOf(waiting.slice(0, MOST_IN_WALLET)).filter((each) => each.currency === currency);
  return { ...withHeard(wallet, heard), owed, ...(waiting.length > MOST_IN_WALLET && { moreOwed: true }) };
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
