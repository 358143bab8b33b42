import type { AnyGame } from "../../domain/game.ts";
import { gameOf } from "../../domain/games.ts";
import { isRefusal, type Refusal, refuse } from "../../domain/refusal.ts";
import { type RoundView, venueIdOf } from "../../domain/round.ts";
import type { Actor } from "../../domain/stream.ts";
import type { Runtime } from "../runtime.ts";
import { loadOwner } from "./clock.ts";
import { execute, type Retry } from "./execute.ts";
import { contextOf, loadStage } from "./stage.ts";
import { takeStep } from "./step.ts";

export const UNKNOWN_ROUND = refuse("not-found", "There is no round with this id.");

export interface VoidOrder {
  actor: Actor;
  retry?: Retry | undefined;
  roundId: string;
  reason: string;
}

/** Does not apply an overdue clock first: a round that the clock cannot finish must still be voidable. */
export async function voidRound(
  runtime: Runtime,
  { actor, retry, roundId, reason }: VoidOrder,
): Promise<{ round: RoundView } | Refusal> {
  const game: AnyGame | undefined = gameOf(venueIdOf(roundId));
  if (!game) return UNKNOWN_ROUND;
  return execute(runtime, {
    actor,
    retry,
    async plan(work) {
      const stage = await loadStage(work, game, venueIdOf(roundId), roundId, runtime.now());
      const round = stage.round?.state;
      if (!round) return UNKNOWN_ROUND;
      const owner = await loadOwner(work, stage);
      const step = game.void({ venue: stage.venue.state, round }, reason, contextOf(work, stage.venue.id, stage.keys));
      return isRefusal(step) ? step : takeStep(work, stage, step, owner);
    },
    async answer(read) {
      const round = await read(game.round, roundId);
      return { round: game.view(round.state, round, "staff") };
    },
  });
}
