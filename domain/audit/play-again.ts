import { cardSchema } from "../cards/schema.ts";
import { stampOf } from "../commit.ts";
import type { ProvableGame } from "../games/game.ts";
import { isRefusal } from "../refusal.ts";
import type { Round } from "../round.ts";
import { type Event, fold, withoutPrivate } from "../stream.ts";
import { firstDifference, tell } from "./difference.ts";
import type { Turn } from "./trace.ts";

/** A place where the record differs from what the seeds and the rules give. */
export interface Departure {
  kind: "cards" | "decisions" | "payouts";
  version: number;
  detail: string;
}

function compare(found: Event | undefined, expected: Event, settles: boolean): Omit<Departure, "version"> | null {
  if (found?.type !== expected.type) {
    const stands = found ? `"${found.type}" stands` : "the commit ends";
    return { kind: "decisions", detail: `${stands} where the rules go on with "${expected.type}"` };
  }
  const difference = firstDifference(withoutPrivate(found), withoutPrivate(expected));
  if (!difference) return null;
  const card = cardSchema.safeParse(difference.expected).success;
  return {
    kind: card ? "cards" : settles ? "payouts" : "decisions",
    detail: `in "${found.type}", ${tell(difference, card ? "the deck gives" : "the rules give")}`,
  };
}

function redoTurn(game: ProvableGame, turn: Turn, serverSeed: string): Omit<Departure, "version"> | null {
  const stamp = stampOf(turn.commit);
  const waiting = [...turn.events];
  let round: Round | null = turn.before;
  for (let lead = waiting[0]; lead; lead = waiting[0]) {
    const redone: Event[] | object = game.redo(round, lead, stamp, serverSeed);
    if (!Array.isArray(redone) || redone.length === 0) {
      const why = isRefusal(redone) ? ` (${redone.refused})` : "";
      return { kind: "decisions", detail: `the rules do not allow "${lead.type}" by the ${stamp.by} here${why}` };
    }
    for (const expected of redone) {
      const found = waiting.shift();
      const settled = round?.status === "settled";
      const settles = !settled && fold(game.round, round, [expected], stamp)?.status === "settled";
      const departure = compare(found, expected, settles);
      if (departure) return departure;
      round = fold(game.round, round, [found ?? expected], stamp);
    }
  }
  return null;
}

/** Decides every command of a round again from its seed. Each commit gives at most one departure. */
export function playAgain(game: ProvableGame, turns: readonly Turn[], serverSeed: string): Departure[] {
  return turns.flatMap((turn): Departure[] => {
    const { version } = turn.commit;
    try {
      const departure = redoTurn(game, turn, serverSeed);
      return departure ? [{ ...departure, version }] : [];
    } catch (error) {
      return [{ kind: "decisions", version, detail: `it cannot be decided again: ${(error as Error).message}` }];
    }
  });
}
