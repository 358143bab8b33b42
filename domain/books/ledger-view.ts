import * as z from "zod";
import { account, fundsAfter } from "../account/account.ts";
import { ENTRY_TYPES } from "../account/events.ts";
import { eventsOf, type ReadableCommit } from "../commit.ts";
import type { Games } from "../games/games.ts";
import { type Currency, fundsFields, POCKETS } from "../money.ts";
import { isoTime } from "../round.ts";
import { ACTOR_KINDS } from "../stream.ts";

export const entryView = z
  .object({
    id: z.string(),
    at: z.iso.datetime(),
    type: z.enum(ENTRY_TYPES),
    amount: z.int(),
    from: z.enum(POCKETS),
    to: z.enum(POCKETS),
    ...fundsFields,
    balance: z.int().nullable(),
    roundId: z.string().nullable(),
    game: z.string().nullable(),
    reference: z.string().nullable(),
    actor: z.object({ kind: z.enum(ACTOR_KINDS), id: z.string().optional() }),
    reason: z.string().optional(),
  })
  .meta({ id: "LedgerEntry" });
export type EntryView = z.infer<typeof entryView>;

/** One wallet's entries in an account's commit, oldest first. Only staff see who among them acted, and why. */
export function viewEntries(
  games: Games,
  commit: ReadableCommit,
  currency: Currency,
  reader: "player" | "staff",
): EntryView[] {
  const actorId = reader === "staff" ? commit.private?.actorId : undefined;
  return eventsOf(account, commit).flatMap((event, index): EntryView[] => {
    if (event.type !== "booked" || event.currency !== currency) return [];
    return [
      {
        id: `${commit.commandId}-${index}`,
        at: isoTime(commit.at),
        type: event.entry,
        amount: event.amount,
        from: event.from,
        to: event.to,
        ...fundsAfter(event),
        ...(event.platform && { balance: null }),
        roundId: event.roundId ?? null,
        game: (event.roundId === undefined ? event.game : games.find(event.roundId)?.id) ?? null,
        reference: event.reference ?? null,
        actor: actorId === undefined ? { kind: commit.actor } : { kind: commit.actor, id: actorId },
        ...(reader === "staff" && event.private && { reason: event.private.reason }),
      },
    ];
  });
}
