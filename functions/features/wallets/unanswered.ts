import { account } from "../../../domain/account/account.ts";
import { eventsOf } from "../../../domain/commit.ts";
import { streamName } from "../../../domain/stream.ts";
import type { Database } from "../../store/database.ts";
import { readCommits } from "../../store/streams.ts";
import { readTransaction, type StoredDelivery, waitingFor } from "./outbox.ts";

interface Betting {
  platform: string;
  playerId: string;
  roundId: string;
  since: number;
}

/** A bet is in the outbox while the casino is being asked, and in the account once it has been given up. */
async function unusedBets(db: Database, { platform, playerId, roundId, since }: Betting): Promise<StoredDelivery[]> {
  // The outbox is read first, so a bet that moves from one to the other meanwhile is still found.
  const bets = (await waitingFor(db, { platform, playerId })).filter(({ kind }) => kind === "bet");
  for await (const commit of readCommits(db, streamName(account, playerId), { newestFirst: true, pageSize: 10 })) {
    if (commit.at < since) break;
    for (const event of eventsOf(account, commit)) {
      const isUnused = event.type === "platform-transaction" && event.kind === "bet" && event.unused;
      const bet =
        isUnused && event.roundId === roundId && (await readTransaction(db, { id: event.id, platform, playerId }));
      if (bet) bets.push(bet);
    }
  }
  return bets.filter((bet) => bet.roundId === roundId && bet.createdAt >= since);
}

export async function leftUnanswered(db: Database, betting: Betting): Promise<boolean> {
  const bets = await unusedBets(db, betting);
  return bets.length > 0 && !bets.some(({ declined }) => declined);
}
