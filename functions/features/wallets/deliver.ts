import { account } from "../../../domain/account/account.ts";
import {
  afterSending,
  balanceIn,
  doubtAbout,
  fateOfUnusedBet,
  isOver,
  type Progress,
  STUCK,
  type WalletAnswer,
} from "../../../domain/account/delivery.ts";
import type { PlatformTransaction } from "../../../domain/account/events.ts";
import { rollbackIdOf } from "../../../domain/account/platform.ts";
import { present } from "../../../domain/invariant.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import { executeAs, SYSTEM } from "../../core/commands/execute.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { isOutOfTime, type Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { transact } from "../../store/transaction.ts";
import { newDelivery } from "./funding.ts";
import { putBalance, putTransaction, readTransaction, type StoredDelivery } from "./outbox.ts";
import { reach } from "./wallet.ts";

export const revised = (delivery: StoredDelivery, progress: Progress, now: number): StoredDelivery => ({
  ...delivery,
  ...progress,
  updatedAt: now,
  revision: delivery.revision + 1,
});

function raiseAlarmsFor(
  runtime: Runtime,
  { platform, id, status, lastAnswer }: StoredDelivery,
  answer: WalletAnswer | null,
): void {
  if (answer?.verdict === "malformed") raiseAlarm(runtime, "PlatformRejectsUs", { platform, id, lastAnswer });
  if (status === "stuck") raiseAlarm(runtime, "PlatformTransactionStuck", { platform, id, lastAnswer });
}

/** A transaction's next state, and what can be sent once that is stored. */
export interface Revision {
  next: StoredDelivery;
  toSend: StoredDelivery[];
}

/** Records that a bet will never enter its round. Only with that does its rollback come into being. */
export async function addUnusedBet(
  unit: UnitOfWork,
  bet: StoredDelivery,
  fate: ReturnType<typeof fateOfUnusedBet>,
): Promise<Revision> {
  const { id, amount, launch, platform, currency, roundId, game, playerId, decimals } = bet;
  const terms = {
    type: "platform-transaction",
    amount,
    launch,
    platform,
    currency,
    roundId,
    game,
    closesRound: false,
    unused: true,
    ...(bet.subPartner && { subPartner: bet.subPartner }),
  } as const;
  const rollback: PlatformTransaction = {
    ...terms,
    kind: "rollback",
    id: rollbackIdOf(id),
    refersTo: id,
    undoes: "bet",
  };
  const stream = await unit.load(account, playerId);
  stream.append([{ ...terms, kind: "bet", id }, ...(fate.rollback ? [rollback] : [])]);
  const now = unit.now();
  const version = stream.head.version + 1;
  const next = revised(bet, { ...fate.bet, unused: true, version }, now);
  const about = { playerId, decimals, version, createdAt: now, nextAt: now };
  const toSend = fate.rollback ? [{ ...newDelivery(unit.runtime, rollback, about), ...fate.rollback }] : [];
  unit.also(...[next, ...toSend].flatMap((each) => putTransaction(unit.runtime.db, each)));
  return { next, toSend };
}

/**
 * Gives up a bet that was asked for, or was about to be, and returns its rollback if it needs one. A bet that has
 * entered its round meanwhile is left alone: its record's revision lets only one of the two happen.
 */
export async function giveUp(runtime: Runtime, id: string, answer: WalletAnswer | null): Promise<StoredDelivery[]> {
  const outcome = await executeAs(runtime, SYSTEM, async (unit) => {
    const bet = await readTransaction(runtime.db, id);
    if (bet?.status !== "pending") return null;
    unit.also(...putBalance(runtime.db, bet, balanceIn(answer), unit.now()));
    return addUnusedBet(unit, bet, fateOfUnusedBet(answer));
  });
  if (outcome) raiseAlarmsFor(runtime, outcome.next, answer);
  return outcome?.toSend ?? [];
}

export async function readPredecessor(
  db: Runtime["db"],
  { after }: StoredDelivery,
): Promise<StoredDelivery | undefined> {
  return after === undefined ? undefined : present(await readTransaction(db, after), `the transaction ${after}`);
}

/** The casino has booked what a person settled by hand while the call was under way, so the money may have moved twice. */
async function reopenIfResolved(runtime: Runtime, id: string, answer: WalletAnswer): Promise<void> {
  const current = await readTransaction(runtime.db, id);
  if (current?.status !== "resolved") return;
  const next = revised(current, { ...STUCK, cause: "also-settled-by-hand", lastAnswer: answer.said }, runtime.now());
  if (await transact(runtime.db, putTransaction(runtime.db, next))) raiseAlarmsFor(runtime, next, answer);
}

/** Sends a win or a rollback, unless it has to wait for another. Sending one twice does no harm. */
async function deliver(runtime: Runtime, delivery: StoredDelivery): Promise<WalletAnswer | null> {
  const { db } = runtime;
  // What a retired platform is owed waits for staff, or for its return.
  if (!platformsOf(runtime).get(delivery.platform)) return null;
  const before = await readPredecessor(db, delivery);
  if (before && !isOver(before)) return null;
  const cause = before && delivery.revision === 0 ? doubtAbout(delivery, before) : undefined;
  const answer = cause
    ? null
    : await reach(runtime, delivery).then(({ wallet, party }) => wallet.send(party, delivery));
  const now = runtime.now();
  const next = revised(delivery, answer ? afterSending(delivery, answer, now) : { ...STUCK, cause }, now);
  if (await transact(db, [...putTransaction(db, next), ...putBalance(db, delivery, balanceIn(answer), now)]))
    raiseAlarmsFor(runtime, next, answer);
  else if (answer?.verdict === "ok") await reopenIfResolved(runtime, delivery.id, answer);
  return answer;
}

/** Puts each after the one that it waits for. */
function inOrder(deliveries: readonly StoredDelivery[]): StoredDelivery[] {
  const depth = ({ after }: StoredDelivery): number => {
    const before = deliveries.find(({ id }) => id === after);
    return before ? depth(before) + 1 : 0;
  };
  return deliveries.toSorted((a, b) => depth(a) - depth(b));
}

/** What the latest call to a casino's wallet told of the balance. If nothing, an earlier figure may be out of date. */
export interface LastCall {
  balance: number | undefined;
}

/** Moves one seat's transactions on, one after another. What fails stays in the outbox. */
export async function deliverInTurn(
  runtime: Runtime,
  deliveries: readonly StoredDelivery[],
): Promise<LastCall | undefined> {
  let last: LastCall | undefined;
  try {
    for (const delivery of inOrder(deliveries)) {
      if (isOutOfTime(runtime)) break;
      for (const each of delivery.kind === "bet" ? await giveUp(runtime, delivery.id, null) : [delivery]) {
        const answer = await deliver(runtime, each);
        if (answer) last = { balance: balanceIn(answer) };
        if (answer?.verdict === "unknown") return last;
      }
    }
  } catch (error) {
    runtime.logger.warn("left in the outbox", { error });
  }
  return last;
}
