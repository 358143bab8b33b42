/*
 * A grant of free rounds lives in its player's account, so using one commits with the round and needs no other lock.
 * Every commit carries the account's state, so a grant leaves that once it is over. Its last event keeps a copy.
 */

import * as z from "zod";
import type { EventOf } from "../../event-schema.ts";
import { invariant, present } from "../../invariant.ts";
import { currencySchema, minorUnits } from "../../money.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import { why } from "../protection/events.ts";

const grantSchema = onFirstUse(() =>
  z.strictObject({
    id: z.string(),
    /** The granter's own id for it. */
    reference: z.string(),
    game: z.string(),
    count: z.int().positive(),
    stake: z.int().positive(),
    startsAt: z.int().optional(),
    expiresAt: z.int().nullable(),
    /** Its casino hears of no round, and is sent all the winnings at the end. Until then they are in no ledger. */
    holdsWinnings: z.literal(true).optional(),
    left: z.int().min(0),
    won: minorUnits,
    cancelled: z.literal(true).optional(),
    /** Its held winnings have been booked, which happens once. */
    released: z.literal(true).optional(),
  }),
);
export type Grant = Parsed<typeof grantSchema>;
export type GrantTerms = Omit<Grant, "left" | "won" | "cancelled" | "released">;

/** A wallet's unfinished grants, by id. */
export type Grants = Record<string, Grant>;

const ofRound = () => ({
  currency: currencySchema,
  grantId: z.string(),
  roundId: z.string(),
  game: z.string(),
  /** `paid` counts toward the grant's held winnings, and has no ledger entry. */
  held: z.literal(true).optional(),
  platform: z.string().optional(),
  subPartner: z.string().optional(),
});

/** A free round begins like any other, with `admitted`, which then names its grant. */
export const GRANT_EVENTS = {
  "free-rounds-granted": () => ({ currency: currencySchema, grant: grantSchema(), private: why.optional() }),
  "free-rounds-cancelled": () => ({ currency: currencySchema, grantId: z.string(), private: why.optional() }),
  "free-rounds-ended": () => ({ currency: currencySchema, grant: grantSchema() }),
  /** One of its rounds is about to be voided. */
  "free-rounds-reopened": () => ({ currency: currencySchema, grant: grantSchema() }),
  "free-round-settled": () => ({ ...ofRound(), paid: minorUnits }),
  /** `paid` is null for a round that was live. */
  "free-round-voided": () => ({ ...ofRound(), paid: minorUnits.nullable() }),
};
export type GrantEvent = EventOf<typeof GRANT_EVENTS>;
export type FreeRoundEnd = Extract<GrantEvent, { roundId: string }>;

export const endsFreeRound = (event: { type: string }): event is FreeRoundEnd =>
  event.type === "free-round-settled" || event.type === "free-round-voided";

/** What it adds to a grant's winnings. A void takes away. */
export const wonBy = (end: FreeRoundEnd): number =>
  end.type === "free-round-settled" ? end.paid : 0 - (end.paid ?? 0);

export const hasExpired = ({ expiresAt }: Grant, at: number): boolean => expiresAt !== null && at >= expiresAt;

function changed(grants: Grants | undefined, id: string, change: (grant: Grant) => Partial<Grant>): Grants {
  const before = present(grants?.[id], `the grant ${id}`);
  const after = { ...before, ...change(before) };
  invariant(after.left >= 0 && after.left <= after.count, `The grant ${id} would have ${after.left} rounds left`);
  return { ...grants, [id]: after };
}

export const afterUse = (grants: Grants | undefined, id: string): Grants =>
  changed(grants, id, ({ left }) => ({ left: left - 1 }));

export function grantsAfter(grants: Grants | undefined, event: GrantEvent): Grants {
  switch (event.type) {
    case "free-rounds-granted":
    case "free-rounds-reopened":
      return { ...grants, [event.grant.id]: event.grant };
    case "free-rounds-ended": {
      const { [event.grant.id]: _ended, ...others } = grants ?? {};
      return others;
    }
    case "free-rounds-cancelled":
      return changed(grants, event.grantId, () => ({ cancelled: true, left: 0 }));
    case "free-round-settled":
      return changed(grants, event.grantId, ({ won }) => ({ won: won + event.paid }));
    case "free-round-voided":
      return changed(grants, event.grantId, ({ left, won, cancelled, released }) => ({
        left: cancelled || released ? left : left + 1,
        won: won + wonBy(event),
      }));
  }
}
