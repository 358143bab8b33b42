import { account, walletOf } from "../../../domain/account/account.ts";
import {
  afterSending,
  balanceIn,
  doubtAbout,
  fateOfUnusedBet,
  isDue,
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
import { loadStream } from "../../store/streams.ts";
import { transact } from "../../store/transaction.ts";
import { newDelivery } from "./funding.ts";
import { putBalance } from "./last-balance.ts";
import { dropEntry, putTransaction, readRecord, readTransaction, type StoredDelivery } from "./outbox.ts";
import { listUnplayed } from "./round-transactions.ts";
import { reach } from "./wallet.ts";

export const revised = (delivery: StoredDelivery, progress: Progress, now: number): StoredDelivery => ({
  ...delivery,
  // Once `updatedAt` is new, nothing would show that a wrong clock has put it off.
  ...(isDue(delivery, now) && { nextAt: Math.min(Number(delivery.nextAt), now) }),
  ...progress,
  updatedAt: now,
  revision: delivery.revision + 1,
  isNew: undefined,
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
    ...(bet.freeRounds && { freeRounds: bet.freeRounds }),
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
  const { db } = unit.runtime;
  unit.also(listUnplayed(db, bet));
  unit.also(...putTransaction(db, next, bet), ...toSend.flatMap((each) => putTransaction(db, each)));
  return { next, toSend };
}

/** Returns the record, if that is of a later revision. A crash after a bet's commit leaves such an entry in the queue. */
async function dropIfSuperseded({ db }: Runtime, read: StoredDelivery): Promise<StoredDelivery | undefined> {
  const current = await readRecord(db, read.id);
  if (!current || current.revision <= read.revision) return undefined;
  await dropEntry(db, read);
  return current;
}

/**
 * Gives up a bet that was asked for, or was about to be, and returns its rollback if it needs one. A bet that has
 * entered its round meanwhile is left alone: its record's revision lets only one of the two happen.
 */
export async function giveUp(
  runtime: Runtime,
  asked: StoredDelivery,
  answer: WalletAnswer | null,
): Promise<StoredDelivery[]> {
  const outcome = await executeAs(runtime, SYSTEM, async (unit) => {
    const bet = await readTransaction(runtime.db, asked);
    if (bet?.status !== "pending") return null;
    unit.also(...putBalance(runtime.db, bet, balanceIn(answer), unit.now()));
    return addUnusedBet(unit, bet, fateOfUnusedBet(answer));
  });
  if (outcome) raiseAlarmsFor(runtime, outcome.next, answer);
  else await dropIfSuperseded(runtime, asked);
  return outcome?.toSend ?? [];
}

export async function readPredecessor(
  db: Runtime["db"],
  { after: id, platform, playerId }: StoredDelivery,
): Promise<StoredDelivery | undefined> {
  if (id === undefined) return undefined;
  return present(await readTransaction(db, { id, platform, playerId }), `the transaction ${id}`);
}

/** The casino has booked what a person settled by hand while the call was under way, so the money may have moved twice. */
async function reopen(runtime: Runtime, current: StoredDelivery, answer: WalletAnswer): Promise<void> {
  const next = revised(current, { ...STUCK, cause: "also-settled-by-hand", lastAnswer: answer.said }, runtime.now());
  if (await transact(runtime.db, putTransaction(runtime.db, next, current))) raiseAlarmsFor(runtime, next, answer);
}

/**
 * The rollback of a bet that was never played closes its round, unless another bet of the player's stands there and so
 * will. That is decided as late as can be, and stored first, so that each repeat says the same. Null if another worker did.
 */
async function withClosingDecided(runtime: Runtime, delivery: StoredDelivery): Promise<StoredDelivery | null> {
  const { unused, attempts, closedRound, playerId, currency, roundId } = delivery;
  if (!unused || attempts > 0 || closedRound !== undefined) return delivery;
  const { db } = runtime;
  const { open } = walletOf((await loadStream(db, account, playerId)).state, currency);
  const next = revised(delivery, { closedRound: !(roundId in open) }, runtime.now());
  if (await transact(db, putTransaction(db, next, delivery))) return next;
  await dropIfSuperseded(runtime, delivery);
  return null;
}

const JUST_MADE_MS = 3000;

/** An attempt that a crash cut short is not counted, so only what was just made is taken to go for the first time. */
const mayBeRepeat = ({ attempts, createdAt }: StoredDelivery, now: number): boolean =>
  attempts > 0 || now - createdAt >= JUST_MADE_MS;

/** Sends a win or a rollback, unless it has to wait for another. Sending one twice does no harm. */
async function deliver(runtime: Runtime, waiting: StoredDelivery): Promise<WalletAnswer | null> {
  const { db } = runtime;
  // What a retired platform is owed waits for staff, or for its return.
  if (!platformsOf(runtime).get(waiting.platform)) return null;
  const delivery = await withClosingDecided(runtime, waiting);
  if (!delivery) return null;
  const before = await readPredecessor(db, delivery);
  if (before && !isOver(before)) return null;
  const cause = before && delivery.revision === 0 ? doubtAbout(delivery, before) : undefined;
  const closesRound = delivery.closedRound ?? delivery.closesRound;
  const sent = { ...delivery, closesRound, mayBeRepeat: mayBeRepeat(delivery, runtime.now()) };
  const answer = cause ? null : await reach(runtime, delivery).then(({ wallet, party }) => wallet.send(party, sent));
  const now = runtime.now();
  const next = revised(delivery, answer ? afterSending(delivery, answer, now) : { ...STUCK, cause }, now);
  if (
    await transact(db, [...putTransaction(db, next, delivery), ...putBalance(db, delivery, balanceIn(answer), now)])
  ) {
    raiseAlarmsFor(runtime, next, answer);
    return answer;
  }
  const current = await dropIfSuperseded(runtime, delivery);
  if (answer?.verdict === "ok" && current?.status === "resolved") await reopen(runtime, current, answer);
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
  isUnanswered?: boolean;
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
      for (const each of delivery.kind === "bet" ? await giveUp(runtime, delivery, null) : [delivery]) {
        const answer = await deliver(runtime, each);
        if (answer) last = { balance: balanceIn(answer), isUnanswered: answer.verdict === "unknown" };
        if (last?.isUnanswered) return last;
      }
    }
  } catch (error) {
    runtime.logger.warn("left in the outbox", { error });
  }
  return last;
}
