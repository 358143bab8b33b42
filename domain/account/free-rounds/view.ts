import * as z from "zod";
import { currencySchema, type WalletId } from "../../money.ts";
import { isoTimeOrNull } from "../../round.ts";
import type { Wallet } from "../account.ts";
import { hasRoundInPlay, isHolding } from "./decide.ts";
import { type Grant, hasExpired } from "./grant.ts";

export const freeRoundsView = z
  .object({
    id: z.string().meta({ description: "What an opening command takes as `freeRound`" }),
    game: z.string(),
    stake: z.int().meta({ description: "Of each round" }),
    left: z.int().meta({ description: "Without a round that is in play" }),
    won: z.int(),
    expiresAt: z.iso.datetime().nullable(),
    held: z.literal(true).optional().meta({ description: "`won` is paid only when these are played out or expire" }),
  })
  .meta({ id: "FreeRounds" });
export type FreeRoundsView = z.infer<typeof freeRoundsView>;

export const grantView = z
  .object({
    ...freeRoundsView.shape,
    playerId: z.string(),
    currency: currencySchema,
    reference: z.string(),
    count: z.int(),
    status: z.enum(["active", "played", "expired", "cancelled"]),
  })
  .meta({ id: "Grant" });
export type GrantView = z.infer<typeof grantView>;

function viewFreeRounds(grant: Grant): FreeRoundsView {
  const { id, game, stake, left, won, expiresAt } = grant;
  return { id, game, stake, left, won, expiresAt: isoTimeOrNull(expiresAt), ...(isHolding(grant) && { held: true }) };
}

function statusOf(wallet: Wallet, grant: Grant, at: number): GrantView["status"] {
  if (grant.cancelled) return "cancelled";
  if (grant.left === 0 && !hasRoundInPlay(wallet, grant.id)) return "played";
  return hasExpired(grant, at) ? "expired" : "active";
}

export function viewGrant({ playerId, currency }: WalletId, wallet: Wallet, grant: Grant, at: number): GrantView {
  const { reference, count } = grant;
  return { ...viewFreeRounds(grant), playerId, currency, reference, count, status: statusOf(wallet, grant, at) };
}

const endOf = ({ expiresAt }: Grant): number => expiresAt ?? Number.MAX_SAFE_INTEGER;

/** A wallet's unfinished grants, the first to expire first. */
export const grantsOf = ({ grants = {} }: Wallet): Grant[] =>
  Object.values(grants).sort((a, b) => endOf(a) - endOf(b) || a.id.localeCompare(b.id));

/** Those that the player can play now, or is playing. */
export function offeredTo(wallet: Wallet, at: number): FreeRoundsView[] {
  return grantsOf(wallet).flatMap((grant) => {
    if (!hasExpired(grant, at)) return (grant.startsAt ?? at) <= at ? viewFreeRounds(grant) : [];
    return hasRoundInPlay(wallet, grant.id) ? viewFreeRounds({ ...grant, left: 0 }) : [];
  });
}
