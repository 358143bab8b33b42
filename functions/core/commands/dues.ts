import { account, walletOf } from "../../../domain/account/account.ts";
import { risksMore } from "../../../domain/account/admission.ts";
import type { BookableGame } from "../../../domain/games/game.ts";
import { present } from "../../../domain/invariant.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import type { Round } from "../../../domain/round.ts";
import type { Actor, Event } from "../../../domain/stream.ts";
import { settleAll } from "../batches.ts";
import type { Runtime } from "../runtime.ts";
import { askAccount, prepareVoid } from "./accounts.ts";
import { type DueSeat, deleteTask } from "./agenda.ts";
import { type Command, execute } from "./execute.ts";
import type { UnitOfWork } from "./unit-of-work.ts";
import type { RoundStream } from "./venue.ts";

type RoundHead = RoundStream["head"];

/** A wallet that is still busy after this many attempts is left to the timekeeper, so that it delays no one else. */
const MAX_ATTEMPTS = 8;

/** Adds events to a round, and the money that they move. `closedToBets` is the answer to a new or higher opening bet. */
export function appendToRound(
  unit: UnitOfWork,
  game: BookableGame,
  round: RoundStream,
  events: readonly Event[],
  closedToBets?: Refusal | null,
): Refusal | null {
  for (const event of events) {
    const transfers = game.transfers(round.state, event);
    round.append([event]);
    const { currency } = present(round.state, "the round");
    for (const { playerId: payer, command } of transfers) {
      const playerId = present(payer, "the seat's player");
      const wallet = walletOf(unit.guard(account, playerId).state, currency);
      if (closedToBets && command.type === "open" && risksMore(wallet, command)) return closedToBets;
      const refusal = askAccount(unit, { playerId, currency }, command);
      if (refusal) return refusal;
    }
  }
  return null;
}

export function dueSeats(game: BookableGame, round: Round | null): DueSeat[] {
  if (!round) return [];
  return game.dues(round).map(({ seat, playerId }) => ({
    kind: "due",
    at: present(round.endedAt, "the round's end"),
    roundId: round.id,
    seat,
    playerId: present(playerId, "the seat's player"),
  }));
}

/** Gives each seat a commit of its own, and consumes its due. The round's stream makes that happen once. */
function payment(game: BookableGame, dues: readonly DueSeat[], actor: Actor, known?: RoundHead): Command<null, null> {
  const { roundId } = present(dues[0], "a due");
  return {
    actor,
    async plan(unit) {
      if (known) unit.remember(game.round, roundId, known);
      const [{ state }] = await Promise.all([
        unit.read(game.round, roundId),
        ...dues.map(({ playerId }) => unit.read(account, playerId)),
      ]);
      const { status, currency } = present(state, "the round");
      if (status === "voided")
        await Promise.all(dues.map(({ playerId }) => prepareVoid(unit, { playerId, currency }, roundId)));
      for (const due of dues) {
        const round = unit.guard(game.round, roundId);
        const refusal = appendToRound(unit, game, round, game.payDue(present(round.state, "the round"), due.seat));
        if (refusal) return refusal;
        unit.also(deleteTask(unit.runtime.db, due));
        unit.closeCommits();
      }
      return null;
    },
    answer: () => null,
  };
}

export const payDue = (runtime: Runtime, game: BookableGame, due: DueSeat, actor: Actor): Promise<null | Refusal> =>
  execute(runtime, { ...payment(game, [due], actor), maxAttempts: MAX_ATTEMPTS });

/**
 * Tries once to pay a round's seats in one transaction, from the round as the command that ended it left it. One busy
 * wallet can fail that for all, so then each seat is paid by itself.
 */
export async function payDues(
  runtime: Runtime,
  game: BookableGame,
  dues: readonly DueSeat[],
  actor: Actor,
  round: RoundHead,
): Promise<void> {
  const together =
    dues.length > 1 && execute(runtime, { ...payment(game, dues, actor, round), once: true }).catch(() => false);
  if ((await together) !== null) await settleAll(dues.map((due) => payDue(runtime, game, due, actor)));
}
