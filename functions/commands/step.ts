import type { Step } from "../../domain/game.ts";
import { present } from "../../domain/invariant.ts";
import type { Currency } from "../../domain/money.ts";
import type { Refusal } from "../../domain/refusal.ts";
import type { Actor, Event } from "../../domain/stream.ts";
import { deleteTask, putTask } from "../store/agenda.ts";
import { shardOf } from "../store/tables.ts";
import { type AccountStream, askAccount } from "./accounts.ts";
import { appendToRound, dueSeats, payDue } from "./dues.ts";
import { deadlineOf, type RoundStream, type Stage } from "./stage.ts";
import type { Work } from "./work.ts";

/** The one wallet that a step may move money in: the caller's, or the owner's of a private table or machine. */
export interface Payer {
  account: AccountStream;
  currency: Currency;
}

const HOUR_MS = 3_600_000;
/** After this many lost races, the caller's own payment at a shared table becomes a due like the others. */
const OWN_PAYMENT_ATTEMPTS = 3;

/**
 * A venue with a deadline always has an alarm at or before it, and the timekeeper sets an early alarm again. So only
 * a deadline that comes nearer costs a write. Far ones are rounded down, so that an hour's rounds share one item.
 */
function setAlarm(work: Work, venueId: string, before: number | null, after: number | null): void {
  if (after === null || (before !== null && before <= after)) return;
  const far = after - work.stamp().at > 2 * HOUR_MS;
  const at = far ? after - ((after + shardOf(venueId, HOUR_MS)) % HOUR_MS) : after;
  work.also(putTask(work.runtime.db, { kind: "alarm", at, venueId }));
}

function settleUp(work: Work, { game, venue }: Stage, round: RoundStream, payer: AccountStream | null): Refusal | null {
  const { runtime } = work;
  const own = dueSeats(game, round.state).find(({ playerId }) => playerId === payer?.id);
  if (own && (game.owner(venue.state) || work.attempt <= OWN_PAYMENT_ATTEMPTS)) {
    const refusal = appendToRound(work, game, round, game.payDue(round.state, own.seat), payer);
    if (refusal) return refusal;
    if (dueSeats(game, round.head.state).some(({ seat }) => seat === own.seat)) work.also(deleteTask(runtime.db, own));
  }
  const actor: Actor = work.actor.kind === "staff" ? work.actor : { kind: "system" };
  for (const due of dueSeats(game, round.state)) {
    work.also(putTask(runtime.db, due));
    work.followUps.push(() => payDue(runtime, game, due, actor));
  }
  return null;
}

/** Adds a game's decision to the work: its events, the money that they move, its dues and its alarm. */
export function takeStep(work: Work, stage: Stage, step: Step<Event, Event>, payer: Payer | null): Refusal | null {
  const { game, venue } = stage;
  const before = deadlineOf(stage);
  if (step.opens) {
    stage.open = work.start(game.round, step.opens);
    stage.round = stage.open;
  }
  venue.append(step.venue);
  for (const command of step.money ?? []) {
    const { account, currency } = present(payer, "the wallet");
    // With no round to name them both, each commit is the other's witness.
    venue.linked = true;
    account.linked = true;
    const refusal = askAccount(work, account, currency, command);
    if (refusal) return refusal;
  }
  if (step.round.length > 0) {
    const round = present(stage.round, "the round");
    const account = payer?.account ?? null;
    const refusal = appendToRound(work, game, round, step.round, account) ?? settleUp(work, stage, round, account);
    if (refusal) return refusal;
  }
  setAlarm(work, venue.id, before, deadlineOf(stage));
  return null;
}
