import * as z from "zod";
import { eventSchema } from "../event-schema.ts";
import { fromSeedFields, type SealedSeed, seedFields } from "../fairness/seed.ts";
import { present } from "../invariant.ts";
import { currencySchema, type WalletId } from "../money.ts";
import type { Aggregate } from "../stream.ts";

const event = eventSchema({
  "table-opened": () => ({ currency: currencySchema, private: z.strictObject({ playerId: z.string() }) }),
  "seed-committed": () => ({ ...seedFields }),
  /** A round has begun, or its player has acted. */
  "round-awaited": () => ({ roundId: z.string(), deadline: z.int() }),
  "round-ended": () => ({}),
});
export type TableEvent = z.infer<typeof event>;

/** One wallet's own table for one package's game. It holds the seed of the next round. */
export interface PackageTable {
  owner: WalletId | null;
  next: SealedSeed | null;
  /** The round's deadline is repeated here, so that a bet need not read the round. */
  open: { roundId: string; deadline: number } | null;
  last: string | null;
}

function evolve(table: PackageTable, event: TableEvent): PackageTable {
  switch (event.type) {
    case "table-opened":
      return { ...table, owner: { playerId: event.private.playerId, currency: event.currency } };
    case "seed-committed":
      return { ...table, next: fromSeedFields(event) };
    case "round-awaited":
      return { ...table, open: { roundId: event.roundId, deadline: event.deadline } };
    case "round-ended":
      return { ...table, open: null, last: present(table.open, "the open round").roundId };
  }
}

export const packageTable: Aggregate<PackageTable, TableEvent> = {
  kind: "game-table",
  role: "venue",
  event,
  moveDeadlines: ({ open, ...table }, move) => ({ ...table, open: open && { ...open, deadline: move(open.deadline) } }),
  stateVersion: 1,
  initialState: { owner: null, next: null, open: null, last: null },
  evolve,
};
