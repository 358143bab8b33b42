// A free round stakes nothing, so its account's events say how far it has come, where its entries cannot.

import type { AccountEvent } from "../../../domain/account/events.ts";
import { endsFreeRound, type FreeRoundEnd } from "../../../domain/account/free-rounds/grant.ts";
import type { BookableGame } from "../../../domain/games/game.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import type { Round } from "../../../domain/round.ts";
import { askAccount, reopenGrant } from "../../core/commands/accounts.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";

export interface FreeSeat extends WalletId {
  roundId: string;
  freeRound: string;
  /** The last that the account knows of the round, unless it is still open there. */
  end: FreeRoundEnd | undefined;
  pocket: "balance" | "meter";
}

/** Given an account's events for one round. Undefined unless they use up a free round. */
export function freeSeatIn(playerId: string, events: readonly AccountEvent[]): FreeSeat | undefined {
  const admitted = events.find((event) => event.type === "admitted");
  if (admitted?.freeRound === undefined) return undefined;
  const { currency, roundId, freeRound } = admitted;
  const pocket = events.some((event) => event.type === "booked" && event.to === "meter") ? "meter" : "balance";
  return { playerId, currency, roundId, freeRound, pocket, end: events.findLast(endsFreeRound) };
}

/** Brings the account to agree with a round that is settled, voided or lost. */
export async function mendFreeRound(
  unit: UnitOfWork,
  game: BookableGame,
  seat: FreeSeat,
  round: Round | null,
): Promise<Refusal | null> {
  const { roundId, freeRound, pocket, end } = seat;
  const terms = { roundId, freeRound, pocket, game: game.id, staked: 0, settledAt: null };
  if (round?.status === "settled") {
    const paid = game.outcome(round).seats[0]?.paid ?? 0;
    return end ? null : askAccount(unit, seat, { ...terms, type: "settle", paid });
  }
  if (end?.type === "free-round-voided") return null;
  await reopenGrant(unit, seat, freeRound);
  return askAccount(unit, seat, { ...terms, type: "void", paid: end?.paid ?? null });
}
