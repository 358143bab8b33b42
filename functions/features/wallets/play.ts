import { account, walletOf } from "../../../domain/account/account.ts";
import { balanceIn, type WalletAnswer } from "../../../domain/account/delivery.ts";
import type { WalletView } from "../../../domain/account/view.ts";
import { present } from "../../../domain/invariant.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import { backOff } from "../../core/commands/append.ts";
import { type Command, execute, Prerequisite, READS_HOLD } from "../../core/commands/execute.ts";
import { claimReceipt, isKeyTaken, releaseReceipt } from "../../core/commands/receipts.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { transact } from "../../store/transaction.ts";
import { deliverOwed } from "./balance.ts";
import { withCasinoFunds } from "./casino-funds.ts";
import { deliverInTurn, giveUp, type LastCall, revised } from "./deliver.ts";
import { CasinoFunding } from "./funding.ts";
import { putBalance } from "./last-balance.ts";
import { dropEntry, putRevision, putTransaction, readTransaction, type StoredDelivery } from "./outbox.ts";
import { newTransactionId, reach, type Subject } from "./wallet.ts";

const NO_ANSWER = refuse(
  "try-again",
  "The casino's wallet did not confirm this, so nothing was staked. Sending it again makes a new bet.",
  { nothingStaked: true },
);
/** Longer than any wallet's timeout with the margin that a request gets after it. */
const LONGEST_CLAIM_MS = 60_000;
const GONE = refuse("forbidden", "This casino is no longer connected, so there can be no further bet.", {
  setBy: "platform",
});

function refusalOf({ verdict, balance }: WalletAnswer, needed: number): Refusal {
  switch (verdict) {
    case "no-money":
      return refuse(
        "insufficient-funds",
        `This needs ${needed}, and the casino's wallet has less. Deposit more or ask for less.`,
        { needed, available: balance },
      );
    case "limit-reached":
      return refuse("limit-reached", "This bet would pass a limit that is set at the casino.", {
        setBy: "platform",
        needed,
      });
    case "session-over":
      return refuse("token-expired", "The session at the casino has ended. Open the game from there again.");
    case "forbidden":
      return refuse("forbidden", "The casino does not allow this player this bet.", { setBy: "platform" });
    default:
      return NO_ANSWER;
  }
}

/** What one request asks of the casino's wallet, and what it has been answered. */
class WalletCalls {
  private readonly requestId: string;
  private nextBetId: string;
  /** The bet that the casino is asked for and that no round holds yet. Its answer is null until one has come. */
  private asked: { bet: StoredDelivery; answer: WalletAnswer | null } | undefined;
  private played: StoredDelivery | undefined;
  private balanceBefore: number | undefined;
  private refusal: Refusal | undefined;
  private claimed = false;
  private mayBePaidLate = false;
  private lastCall: LastCall | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly session: Session,
    private readonly keyId: string | undefined,
  ) {
    this.requestId = newTransactionId(runtime);
    this.nextBetId = this.requestId;
  }

  /** Gives an attempt all that the casino has been asked, and has answered, so far. */
  fund(unit: UnitOfWork): CasinoFunding {
    const { playerId, launch = "", subPartner } = this.session;
    const betting = { nextBet: { id: this.nextBetId, launch }, subPartner, balance: this.balanceBefore };
    const funding = new CasinoFunding(this.runtime, playerId, betting);
    unit.funding.set(playerId, funding);
    unit.promisedRoundId = this.asked?.bet.roundId;
    return funding;
  }

  /** Returns the call that must come before the commit. With none left, it confirms the debit and queues what is owed. */
  prepare(unit: UnitOfWork, { outgoing, needsBalance }: CasinoFunding): Refusal | Prerequisite | null {
    const { runtime, asked } = this;
    const bet = outgoing.find(({ kind }) => kind === "bet");
    if (bet || needsBalance) {
      if (this.refusal) return this.refusal;
      const subject = bet ?? this.subjectIn(unit);
      if (!platformsOf(runtime).get(subject.platform)) return GONE;
      if (needsBalance && this.balanceBefore === undefined)
        return new Prerequisite(() => this.askBalance(subject, bet?.amount ?? 0, unit.attempt));
    }
    if (bet) {
      if (!asked) return new Prerequisite(() => this.debit(bet, unit.attempt));
      // The table has moved on since the debit, and the bet that it was for is no longer the one to make.
      if (asked.bet.roundId !== bet.roundId || asked.bet.amount !== bet.amount)
        return new Prerequisite(() => this.giveUp());
      const progress = {
        status: "confirmed",
        nextAt: null,
        attempts: 1,
        lastAnswer: asked.answer?.said,
        version: bet.version,
      } as const;
      unit.also(
        putRevision(runtime.db, revised(asked.bet, progress, unit.now()), asked.bet),
        ...putBalance(runtime.db, bet, balanceIn(asked.answer), unit.now()),
      );
    }
    unit.onCommitted = () => {
      if (bet) [this.played, this.asked, this.claimed] = [asked?.bet, undefined, false];
    };
    const owed = outgoing.filter((each) => each !== bet && platformsOf(runtime).get(each.platform));
    // At a busy table the caller's own seat can be left to be paid with the others, after this commit.
    this.mayBePaidLate = owed.length === 0 && unit.followUps.length > 0;
    if (owed.length > 0) unit.followUps.push(() => this.deliver(owed));
    return null;
  }

  /** Call it after a failed commit. If the worker has given the debited bet up meanwhile, no later commit can use it. */
  async checkDebit(): Promise<void> {
    if (!this.asked || (await readTransaction(this.runtime.db, this.asked.bet))?.status === "pending") return;
    await this.giveUp();
    this.refusal = NO_ANSWER;
  }

  private subjectIn(unit: UnitOfWork): Subject {
    const { playerId, currency, launch = "" } = this.session;
    const { state } = unit.guard(account, playerId);
    const decimals = present(walletOf(state, currency).decimals, "the wallet's decimals");
    return { playerId, currency, launch, decimals, platform: present(state.platform, "the wallet's platform") };
  }

  private async askBalance(subject: Subject, needed: number, attempt: number): Promise<unknown> {
    const { runtime, keyId } = this;
    const { wallet, party } = await reach(runtime, subject);
    const answer = await wallet.balance(party);
    // Another request under this key may have been debited already. The lower balance must not refuse the same bet.
    if (keyId !== undefined && (await isKeyTaken(runtime.db, keyId, this.requestId, runtime.now(), LONGEST_CLAIM_MS)))
      return backOff(runtime, attempt + 2);
    if (answer.verdict === "malformed")
      raiseAlarm(runtime, "PlatformRejectsUs", { platform: subject.platform, lastAnswer: answer.said });
    if (answer.verdict !== "ok" || answer.balance === undefined) this.refusal = refusalOf(answer, needed);
    else [this.balanceBefore, this.lastCall] = [answer.balance, { balance: answer.balance }];
    return READS_HOLD;
  }

  private async debit(planned: StoredDelivery, attempt: number): Promise<unknown> {
    const { runtime, keyId } = this;
    const { db } = runtime;
    const { wallet, party } = await reach(runtime, planned);
    const bet = { ...planned, version: null };
    const forMs = present(bet.nextAt, "the bet's time") - bet.createdAt;
    const claim = keyId === undefined ? [] : [claimReceipt(db, keyId, this.requestId, bet.createdAt, forMs)];
    const asked: WalletCalls["asked"] = { bet, answer: null };
    [this.asked, this.claimed] = [asked, keyId !== undefined];
    // The SDK's own retry of a write that landed fails the condition too.
    if (!(await transact(db, [...putTransaction(db, bet), ...claim])) && !(await readTransaction(db, bet))) {
      // The key has its receipt, or another request under it is calling the casino now.
      [this.asked, this.claimed, this.nextBetId] = [undefined, false, newTransactionId(runtime)];
      return backOff(runtime, attempt + 2);
    }
    asked.answer = await wallet.send(party, bet);
    this.lastCall = { balance: balanceIn(asked.answer) };
    if (asked.answer.verdict === "ok") return READS_HOLD;
    this.refusal = refusalOf(asked.answer, bet.amount);
    return this.giveUp();
  }

  private async deliver(deliveries: StoredDelivery[]): Promise<void> {
    this.lastCall = (await deliverInTurn(this.runtime, deliveries)) ?? this.lastCall;
  }

  /** The id of a bet that has been given up is never used again. Money that was surely taken goes back at once. */
  private async giveUp(): Promise<void> {
    const { asked, runtime } = this;
    if (!asked) return;
    [this.asked, this.nextBetId] = [undefined, newTransactionId(runtime)];
    const rollbacks = await giveUp(runtime, asked.bet, asked.answer);
    if (asked.answer?.verdict === "ok") await this.deliver(rollbacks);
  }

  async deliverLatePayment(platform: string): Promise<void> {
    if (!this.mayBePaidLate) return;
    this.lastCall = (await deliverOwed(this.runtime, platform, this.session.playerId)) ?? this.lastCall;
  }

  /** This is no part of the commit, so that a restore which cuts that in two still finds a trace of the debit. */
  async takeBetFromQueue(): Promise<void> {
    if (this.played) await dropEntry(this.runtime.db, this.played);
  }

  /** The wallet as this request leaves it. */
  async show(wallet: WalletView): Promise<WalletView> {
    const { runtime, lastCall } = this;
    const balance = lastCall?.balance;
    if (balance !== undefined) return withCasinoFunds(runtime.db, wallet, { balance, at: runtime.now() });
    return { ...(await withCasinoFunds(runtime.db, wallet)), ...(lastCall && { unanswered: true }) };
  }

  async end(): Promise<void> {
    const { db } = this.runtime;
    await this.giveUp();
    if (this.claimed && this.keyId) await transact(db, [releaseReceipt(db, this.keyId, this.requestId)]);
  }
}

/** `execute` for a player whom a casino has launched. It debits a bet before the commit, and sends a win after it. */
export async function executeWithCasino<Note, Answer extends { wallet: WalletView }>(
  runtime: Runtime,
  session: Session,
  command: Command<Note, Answer>,
): Promise<Answer | Refusal> {
  const calls = new WalletCalls(runtime, session, command.idempotencyKey?.id);
  const leave = (error: Error): void => runtime.logger.warn("left in the outbox", { error });
  let triedToCommit = false;
  const outcome = await execute<Note, Answer>(runtime, {
    ...command,
    async plan(unit) {
      if (triedToCommit) await calls.checkDebit();
      const funding = calls.fund(unit);
      const planned = await command.plan(unit);
      const obstacle = isRefusal(planned) || planned instanceof Prerequisite ? planned : calls.prepare(unit, funding);
      triedToCommit = obstacle === null;
      return obstacle ?? planned;
    },
  }).finally(() => calls.end().catch(leave));
  if (isRefusal(outcome)) return outcome;
  await calls.deliverLatePayment(present(outcome.wallet.platform, "the wallet's platform")).catch(leave);
  const [wallet] = await Promise.all([calls.show(outcome.wallet), calls.takeBetFromQueue().catch(leave)]);
  return { ...outcome, wallet };
}
