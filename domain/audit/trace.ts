import { stateAtStartOf } from "../clock.ts";
import { eventsOf, stampOf } from "../commit.ts";
import type { BookableGame, SeatMoney } from "../games/game.ts";
import type { Round } from "../round.ts";
import type { Event } from "../stream.ts";
import { placeOf } from "./chain.ts";
import type { ShownCommit } from "./evidence.ts";

/** One commit of a round, with what it changed. */
export interface Turn {
  commit: ShownCommit;
  events: Event[];
  before: Round | null;
  after: Round;
  transfers: SeatMoney[];
}

export interface Trace {
  turns: Turn[];
  /** As the last of the turns left it. */
  round: Round | null;
  /** Why the turns stop short of the commits, if they do. */
  broken: string | null;
}

function takeTurn(game: BookableGame, before: Round | null, commit: ShownCommit): Turn {
  const events = eventsOf<Event>(game.round, commit);
  const transfers: SeatMoney[] = [];
  let after = stateAtStartOf(commit, game.round, before);
  for (const event of events) {
    transfers.push(...game.transfers(after, event));
    after = game.round.evolve(after, event, stampOf(commit));
  }
  return { commit, events, before, after: after as Round, transfers };
}

/** Replays a round as it is recorded, right or wrong, for as far as it makes sense. */
export function traceRound(game: BookableGame, commits: readonly ShownCommit[]): Trace {
  const turns: Turn[] = [];
  let round: Round | null = null;
  for (const commit of commits) {
    try {
      const turn = takeTurn(game, round, commit);
      turns.push(turn);
      round = turn.after;
    } catch (error) {
      return { turns, round, broken: `${placeOf(commit)} cannot be replayed: ${(error as Error).message}` };
    }
  }
  return { turns, round, broken: null };
}
