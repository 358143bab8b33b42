import { account, walletOf } from "../../domain/account/account.ts";
import type { AnyGame } from "../../domain/game.ts";
import type { WalletId } from "../../domain/money.ts";
import { checkEnabled } from "../../domain/protection/switches.ts";
import { isRefusal, type Refusal, refuse } from "../../domain/refusal.ts";
import type { Session } from "../keys/sessions.ts";
import { recentSwitches } from "../protection/switch-cache.ts";
import type { Runtime } from "../runtime.ts";
import { keepLateCommand } from "../store/late-commands.ts";
import { checkSession } from "./accounts.ts";
import { clockFirst } from "./clock.ts";
import { type Detour, execute, type Retry } from "./execute.ts";
import { contextOf, loadStage, type Stage } from "./stage.ts";
import { takeStep } from "./step.ts";
import type { Reader, Work } from "./work.ts";

/** Where a player's command is addressed. */
export interface Address {
  game: AnyGame;
  venueId: string;
  roundId?: string;
  /** A wallet's own table and machine come into being on first use. Any other must exist. */
  own: boolean;
}

export interface Play extends Address {
  session: Session;
  command: { type: string; street?: string };
  /** When the command reached the gateway, which is what the clock judges it by. */
  receivedAt: number;
  retry?: Retry | undefined;
}

export const NO_SUCH_ROUND = refuse("not-found", "You have no round with this id.");
export const NO_SUCH_TABLE = refuse("not-found", "There is no table with this id. List them at /v1/holdem/tables.");

function checkAddress({ game, venue, round }: Stage, { roundId, own }: Address, wallet: WalletId): Refusal | null {
  const reachable = own || (venue.head.version > 0 && game.owner(venue.state) === null);
  if (roundId === undefined) return reachable ? null : NO_SUCH_TABLE;
  return reachable && round?.state?.currency === wallet.currency ? null : NO_SUCH_ROUND;
}

interface Note {
  roundId: string | null;
}

async function plan(work: Work, play: Play): Promise<Note | Refusal | Detour> {
  const { game, venueId, session, receivedAt } = play;
  const [payer, stage, switches] = await Promise.all([
    // A decision that moves no money does not wait on a busy wallet.
    work.glance(account, session.playerId),
    loadStage(work, game, venueId, play.roundId, receivedAt),
    // Opening bets are addressed to a table or a machine, never to a round.
    play.roundId === undefined ? recentSwitches(work.runtime) : {},
  ]);
  const stop =
    checkSession(payer.state, session) ?? checkAddress(stage, play, session) ?? clockFirst(work, stage, receivedAt);
  if (stop) return stop;
  const scene = { venue: stage.venue.state, round: stage.round?.state ?? null };
  const wallet = { playerId: session.playerId, currency: session.currency };
  const step = game.decide(scene, wallet, play.command, contextOf(work, venueId, stage.keys));
  if (isRefusal(step)) return step.refused === "timed-out" ? { ...step, facts: { roundId: stage.round?.id } } : step;
  const next = { round: scene.round, events: step.round, stamp: work.stamp() };
  return (
    checkEnabled(switches, game, walletOf(payer.state, session.currency), next) ??
    takeStep(work, stage, step, { account: payer, currency: session.currency }) ?? { roundId: stage.round?.id ?? null }
  );
}

/** Carries out a player's command to a table, a machine or a round. */
export async function play<Answer>(
  runtime: Runtime,
  request: Play,
  answer: (read: Reader, roundId: string | null) => Promise<Answer>,
): Promise<Answer | Refusal> {
  const outcome = await execute<Note, Answer>(runtime, {
    actor: { kind: "player" },
    retry: request.retry,
    plan: (work) => plan(work, request),
    answer: (read, note) => answer(read, note.roundId),
  });
  if (isRefusal(outcome) && outcome.refused === "timed-out") {
    const { session, command, receivedAt } = request;
    const late = { playerId: session.playerId, action: command.type, street: command.street, receivedAt };
    await keepLateCommand(runtime.db, String(outcome.facts?.roundId), late).catch((error: Error) =>
      runtime.logger.warn("late command not kept", { error }),
    );
  }
  return outcome;
}
