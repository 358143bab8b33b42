import type { Turn } from "../../../domain/audit/trace.ts";
import { verdictOf } from "../../../domain/audit/verify.ts";
import { correctionIn } from "../../../domain/clock.ts";
import type { AnyRoundView } from "../../../domain/games/built-in.ts";
import type { RegisteredGame } from "../../../domain/games/games.ts";
import { isLive, isoTime, isoTimeOrNull } from "../../../domain/round.ts";
import type { Event } from "../../../domain/stream.ts";
import type { Scope } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { playersInScope } from "../casinos/index.ts";
import { type LateCommand, readLateCommands } from "../play/index.ts";
import { withOwed } from "../wallets/index.ts";
import type { Examined } from "./examine.ts";
import type { LateCommandView, ReplayAnswer, ReplayStep, StepWallet } from "./replay-view.ts";
import { stepWallets } from "./step-wallets.ts";

/** A player can hold or change a bet many times. If each step repeated all earlier decisions, the answer would be too large. */
const LONG_ROUND_STEPS = 50;

const withLatestDecisions = (step: ReplayStep): ReplayStep => ({
  ...step,
  round: { ...step.round, decisions: step.round.decisions.slice(-10) },
});

function inFull({ private: hidden, ...shown }: Event): Event {
  return hidden && "reason" in hidden ? Object.assign(shown, { reason: hidden.reason }) : shown;
}

function stepOf(
  game: RegisteredGame,
  { commit, events, after }: Turn,
  live: boolean,
  wallets: StepWallet[],
): ReplayStep {
  const id = commit.private?.actorId;
  return {
    version: commit.version,
    at: isoTime(commit.at),
    actor: { kind: commit.actor, ...(id !== undefined && { id }) },
    events: (correctionIn(commit) ? commit.events : events.map(live ? game.disclose : inFull)).map((event) => ({
      ...event,
    })),
    round: game.view(after, commit, "staff") as AnyRoundView,
    wallets,
  };
}

/** Finds the clock's act that overtook a command: the same choice if there is one, else the last for that seat. */
function besideDeadline(
  turns: readonly Turn[],
  { playerId, action, street, receivedAt }: LateCommand,
): LateCommandView {
  const seat = turns.flatMap(({ transfers }) => transfers).findLast((each) => each.playerId === playerId)?.seat ?? null;
  const acts = turns
    .filter(({ commit }) => commit.actor === "system" && !correctionIn(commit))
    .flatMap((turn) => turn.after.decisions.slice(turn.before?.decisions.length).map((act) => ({ ...act, turn })))
    .filter((act) => (act.seat ?? seat) === seat);
  const turn = (acts.find((act) => (street ? act.street === street : act.action === action)) ?? acts.at(-1))?.turn;
  const deadline = turn?.before?.deadline ?? null;
  return {
    playerId,
    seat,
    action,
    ...(street && { street }),
    receivedAt: isoTime(receivedAt),
    deadline: isoTimeOrNull(deadline),
    lateMs: deadline === null ? null : receivedAt - deadline,
    version: turn?.commit.version ?? null,
  };
}

export async function replayOf({ db, games }: Runtime, examined: Examined, scope: Scope): Promise<ReplayAnswer> {
  const { game, record, trace, onlyPlayers } = examined;
  const isShown = ({ playerId }: { playerId: string }): boolean => onlyPlayers?.includes(playerId) ?? true;
  const [wallets, late] = await Promise.all([
    stepWallets({ db, games }, examined),
    readLateCommands(db, record.roundId),
  ]);
  const live = !trace.round || isLive(trace.round);
  const checks = [...examined.checks];
  const steps: ReplayStep[] = [];
  try {
    for (const [index, turn] of trace.turns.entries())
      steps.push(stepOf(game, turn, live, wallets[index]?.filter(isShown) ?? []));
  } catch {
    checks.push({ name: "view", ok: false, detail: `the round cannot be shown from step ${steps.length + 1} on` });
  }
  const last = steps.at(-1);
  // A late command can come from someone who sat at the table without a bet.
  const senders = await playersInScope(
    db,
    scope,
    late.map(({ playerId }) => playerId),
  );
  const shownLate = late.filter(({ playerId }) => senders.includes(playerId));
  return {
    round: last ? withOwed(last.round, examined.owed) : null,
    steps: steps.length > LONG_ROUND_STEPS ? steps.map(withLatestDecisions) : steps,
    lateCommands: shownLate.map((command) => besideDeadline(trace.turns, command)),
    verification: verdictOf(checks),
  };
}
