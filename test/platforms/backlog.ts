import { randomUUID } from "node:crypto";
import { putTransaction, waitingFor } from "../../functions/features/wallets/outbox.ts";
import { writeAll } from "../../functions/store/batch.ts";

/** As a config's `platforms`. */
export const manyPlatforms = (count, settings) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`casino-${index}`, settings]));

/** Gives a player of `acme` more wins like one that already waits. No commit names them, so they do not reconcile. */
export async function addFailedWins({ db }, playerId, count) {
  const [win] = await waitingFor(db, { platform: "acme", playerId }, 1);
  const wins = Array.from({ length: count }, () => ({ ...win, id: randomUUID(), roundId: randomUUID() }));
  await writeAll(
    db,
    wins.flatMap((each) => putTransaction(db, each)),
  );
}
