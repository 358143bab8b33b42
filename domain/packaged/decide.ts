// Turns what a package's rules say into a round's events, for live play and for the verifier alike.
import canonicalize from "canonicalize";
import { seededRandom } from "../fairness/random.ts";
import { type Refusal, refuse, refuseField } from "../refusal.ts";
import { checkVoidable, noCommandFor } from "../round.ts";
import type { Stamp } from "../stream.ts";
import type { BetPlaced, PackageRound, RoundEvent } from "./round.ts";
import { type AnyRules, stakesOf, theoryOf } from "./rules.ts";
import { checkValues, GameFault, MAX_TURNS, type Move, Run } from "./run.ts";

type Terms = Omit<BetPlaced, "type" | "rulesVersion" | "theory" | "most" | "view" | "offers">;

const settlement = ({ paid }: Run, serverSeed: string): RoundEvent[] =>
  paid === null ? [] : [{ type: "round-settled", paid, serverSeed }];

export function placeBet(rules: AnyRules, terms: Terms, serverSeed: string): RoundEvent[] | Refusal {
  const { step } = stakesOf(rules);
  if (terms.stake % step !== 0) return refuseField("stake", `must be a multiple of ${step}`);
  const wrong = checkValues(rules.bet, terms.fields);
  if (wrong) return wrong;
  const run = new Run(rules, terms, seededRandom(serverSeed, [terms.clientSeed]));
  const { view, offers } = run;
  const own = { rulesVersion: rules.version, theory: theoryOf(rules), most: terms.stake * (rules.maxStaked ?? 1) };
  return [{ ...terms, ...own, type: "bet-placed", view, offers }, ...settlement(run, serverSeed)];
}

/** Runs a live round again, up to where it stands. */
function resume(rules: AnyRules, round: PackageRound, serverSeed: string): Run {
  const run = new Run(rules, round.bet, seededRandom(serverSeed, [round.clientSeed]));
  for (const move of round.moves) run.take(move);
  if (canonicalize([run.view, run.offers, run.staked]) === canonicalize([round.view, round.offers, round.staked]))
    return run;
  throw new GameFault(rules, "the same seeds and actions no longer give what the player was shown");
}

export function act(rules: AnyRules, round: PackageRound, move: Move, serverSeed: string): RoundEvent[] | Refusal {
  if (round.moves.length >= MAX_TURNS)
    return refuse("too-many-changes", `A round takes ${MAX_TURNS} actions. The system will play this one out.`);
  const run = resume(rules, round, serverSeed);
  const refusal = run.check(move);
  if (refusal) return refusal;
  const cost = run.take(move);
  const { action, fields } = move;
  const taken: RoundEvent = { type: "action-taken", action, fields, cost, view: run.view, offers: run.offers };
  return [taken, ...settlement(run, serverSeed)];
}

/** Finishes an abandoned round by the game's strategy, with no further stake. */
export function playOut(rules: AnyRules, round: PackageRound, serverSeed: string): RoundEvent[] {
  const run = resume(rules, round, serverSeed);
  const moves = run.playOut({ onlyFree: true });
  return [{ type: "played-out", moves, view: run.view }, ...settlement(run, serverSeed)];
}

export function redo(
  rules: AnyRules,
  round: PackageRound | null,
  event: RoundEvent,
  stamp: Stamp,
  serverSeed: string,
): RoundEvent[] | Refusal {
  const impossible = noCommandFor(event, stamp);
  if (!round)
    return event.type === "bet-placed" && stamp.by === "player" ? placeBet(rules, event, serverSeed) : impossible;
  if (stamp.by === "staff") return checkVoidable(round) ?? [{ type: "round-voided", serverSeed }];
  if (round.deadline === null) return impossible;
  if (stamp.by === "system") return stamp.at >= round.deadline ? playOut(rules, round, serverSeed) : impossible;
  return event.type === "action-taken" ? act(rules, round, event, serverSeed) : impossible;
}
