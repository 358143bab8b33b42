import { present } from "../../../domain/invariant.ts";
import { isRefusal, type Refusal, refuse, TRY_AGAIN } from "../../../domain/refusal.ts";
import { type Actor, RESTORER_ID, streamName } from "../../../domain/stream.ts";
import { StoreUnavailable } from "../../store/database.ts";
import { checkHome } from "../../store/home.ts";
import { checkShards } from "../../store/shards.ts";
import { loadStream } from "../../store/streams.ts";
import type { Write } from "../../store/transaction.ts";
import { isOutOfTime, type Runtime, withBudget } from "../runtime.ts";
import { backOff, commit } from "./append.ts";
import { correctClock } from "./correct-clock.ts";
import { putReceipt, type Receipt, readReceipt } from "./receipts.ts";
import { type Reader, UnitOfWork } from "./unit-of-work.ts";

/** An `Idempotency-Key` within its scope, and the request that it came with. */
export interface IdempotencyKey {
  id: string;
  fingerprint: string;
}

/** Something that has to be done by itself before the command is planned again. */
export class Prerequisite {
  /** `take` resolves to `READS_HOLD` if it has left the command's streams alone, which spares reading them again. */
  constructor(readonly take: () => Promise<unknown>) {}
}

export const READS_HOLD = Symbol("reads hold");
/** From a `take` that has only let time pass, once. That uses up no attempt, so a first one's cheaper reads still do. */
export const ONLY_WAITED = Symbol("only waited");

/** Who sent a command, and under which key. */
export interface Sender {
  actor: Actor;
  idempotencyKey?: IdempotencyKey | undefined;
}

export interface Command<Note, Answer> extends Sender {
  maxAttempts?: number;
  /** For a command that has something to fall back on: one attempt, sent once. */
  once?: boolean;
  /** Loads, decides and appends. The note is small JSON: what the answer needs besides the streams. */
  plan(unit: UnitOfWork): Promise<Note | Refusal | Prerequisite>;
  /** Runs for the first answer and again for every repeat, on the same versions. */
  answer(read: Reader, note: Note): Promise<Answer> | Answer;
}

const MAX_ATTEMPTS = 40;

const REFUSALS_IN_A_ROW = 3;

/** A plan that threw. A mix of old and new reads can break an invariant, so this is tried again like a refusal. */
class Crash {
  constructor(readonly error: unknown) {}
}

function crashed(error: unknown): Crash {
  if (error instanceof StoreUnavailable) throw error;
  return new Crash(error);
}

function repeat<Note, Answer>(
  { db }: Runtime,
  command: Command<Note, Answer>,
  receipt: Receipt,
): Promise<Answer> | Answer | Refusal {
  if (receipt.fingerprint !== command.idempotencyKey?.fingerprint) {
    return refuse(
      "idempotency-key-reused",
      "This Idempotency-Key was used for another request. Make a new key for each.",
    );
  }
  const read: Reader = (aggregate, id) =>
    loadStream(db, aggregate, id, present(receipt.versions[streamName(aggregate, id)], "a version in the receipt"));
  return command.answer(read, receipt.note as Note);
}

async function write<Note>(
  unit: UnitOfWork,
  { idempotencyKey: key, once }: Command<Note, unknown>,
  note: Note,
): Promise<boolean> {
  const { runtime } = unit;
  const receiptFor =
    key &&
    ((versions: Receipt["versions"]): Write =>
      putReceipt(runtime.db, key.id, { fingerprint: key.fingerprint, versions, note }, unit.stamp().at));
  if (!(await commit(unit, { receiptFor, sends: once ? 1 : undefined }))) return false;
  const leave = (error: Error): void => runtime.logger.warn("left for the timekeeper", { error });
  await Promise.all(unit.followUps.map((followUp) => (isOutOfTime(runtime) ? null : followUp().catch(leave))));
  return true;
}

/** Load, decide, append: the one way by which events are written. Throws `StoreUnavailable` when it cannot tell. */
export async function execute<Note, Answer>(given: Runtime, command: Command<Note, Answer>): Promise<Answer | Refusal> {
  const runtime = withBudget(given);
  const { idempotencyKey, once, maxAttempts = once ? 1 : MAX_ATTEMPTS } = command;
  let earlier: UnitOfWork | undefined;
  let lastFailure: { verdict: string; versions: string; times: number } | undefined;

  for (let attempt = 1; attempt <= maxAttempts && !isOutOfTime(runtime); attempt++) {
    const unit = new UnitOfWork(runtime, command.actor, attempt, earlier);
    const [receipt, planned] = await Promise.all([
      // Most keys are new, so the first attempt reads no receipt. A used key fails its write, or is refused, and the
      // next attempt then finds the receipt.
      idempotencyKey && attempt > 1 && !earlier ? readReceipt(runtime.db, idempotencyKey.id) : undefined,
      command.plan(unit).catch(crashed),
      checkShards(runtime.db),
      checkHome(runtime.db),
    ]);
    if (receipt) return repeat(runtime, command, receipt);

    earlier = undefined;
    if (unit.misdated) {
      await correctClock(unit);
    } else if (planned instanceof Prerequisite) {
      const taken = await planned.take();
      if (taken === READS_HOLD) earlier = unit;
      if (taken === ONLY_WAITED) attempt--;
    } else if (planned instanceof Crash || isRefusal(planned)) {
      // The reads ran in parallel, so a refusal may rest on a mix of old and new. Read again before refusing. It holds
      // if no stream has changed in between or, at a table too busy for that, if it comes several times in a row.
      const verdict = planned instanceof Crash ? "crash" : planned.refused;
      const times = lastFailure?.verdict === verdict ? lastFailure.times + 1 : 1;
      const unchanged = times > 1 && lastFailure?.versions === unit.guardedVersions;
      if (planned instanceof Crash) {
        if (unchanged) throw planned.error;
      } else if (unchanged || times === REFUSALS_IN_A_ROW) {
        return planned;
      }
      lastFailure = { verdict, versions: unit.guardedVersions, times };
    } else if (!isOutOfTime(runtime)) {
      if (await write(unit, command, planned)) return command.answer(unit.read.bind(unit), planned);
      lastFailure = undefined;
      await backOff(runtime, attempt);
    }
  }
  if (!once) runtime.logger.warn("contention", { actor: command.actor.kind });
  return TRY_AGAIN;
}

/** For the system's commands, which have no one to hand a refusal to. */
export function orThrow<T>(outcome: T | Refusal): T {
  if (!isRefusal(outcome)) return outcome;
  throw outcome.refused === "try-again" ? new StoreUnavailable("Too much contention") : new Error(outcome.detail);
}

/** Runs a command whose answer is what its plan returns, and throws its refusal. */
export async function executeAs<Note>(
  runtime: Runtime,
  actor: Actor,
  plan: Command<Note, Note>["plan"],
): Promise<Note> {
  return orThrow(await execute<Note, Note>(runtime, { actor, plan, answer: (_read, note) => note }));
}

export const SYSTEM: Actor = { kind: "system" };

/** Whom the record names for all that is done after a restore. */
export const RESTORER: Actor = { kind: "staff", id: RESTORER_ID };
