import { randomUUID } from "node:crypto";
import type { WalletAnswer } from "../../../../domain/account/delivery.ts";
import type { Transaction } from "../transaction.ts";

/** A transaction to send. A case may make it wrong on purpose. */
export type Request = Transaction & { flaw?: "unknown-token" | "unknown-player" | "wrong-signature" };

export interface Case {
  name: string;
  /** What holds if it passes. */
  rule: string;
  play(trial: Trial, stake: number): Promise<unknown>;
}

/** A protocol's cases, and its words for the report: for a yes, the balance's path, a closed round and a lost one. */
export interface WalletCases {
  words: Record<"ok" | "balancePath" | "closed" | "lostRound", string>;
  cases: readonly Case[];
}

/** One player's money at the wallet that is being checked. Amounts are in minor units. */
export interface TestWallet extends WalletCases {
  balance(): Promise<WalletAnswer>;
  send(request: Request): Promise<WalletAnswer>;
  money(amount: number): string;
}

/** Ends a case: the wallet did something that the protocol does not allow. */
export class WrongAnswer extends Error {}

export interface Expected {
  accepts?: true;
  /** Unless it `accepts`: the right refusals, as a `WalletAnswer` says them. By default, any. */
  refusals?: readonly string[];
  change: number;
  /** Where a wallet may either refuse or accept, what is right if it accepts. */
  orElse?: Expected;
}

/** One case's round at the wallet. It remembers what it sent, so that all of it can be taken back. */
export interface Trial {
  words: WalletCases["words"];
  balance(): Promise<number>;
  bet(amount: number): Request;
  win(bet: Request, amount: number): Request;
  rollback(undone: Request): Request;
  /** Sends a request and gives its status. Throws `WrongAnswer` unless that and the change of balance are as expected. */
  expect(what: string, request: Request, expected: Expected): Promise<string>;
  /** Rolls back, newest first, every bet and win that may still stand. Gives those whose rollback was not confirmed. */
  undo(): Promise<string[]>;
}

const UNDO_TRIES = 3;

export function startTrial(wallet: TestWallet): Trial {
  const { send, money, words } = wallet;
  const roundId = `check-${randomUUID()}`;
  const standing = new Map<string, Request>();
  const transaction = (kind: Request["kind"], amount: number, earlier?: Request): Request => {
    const closesRound = earlier?.kind === "bet";
    return { id: randomUUID(), kind, roundId, amount, closesRound, refersTo: earlier?.id };
  };
  const rollback = (undone: Request): Request => transaction("rollback", undone.amount, undone);

  async function balance(): Promise<number> {
    const { verdict, said, balance } = await wallet.balance();
    if (verdict !== "ok") throw new WrongAnswer(`${words.balancePath} got ${said}`);
    if (balance === undefined) throw new WrongAnswer(`${words.balancePath} got no \`balance\` that is a number`);
    return balance;
  }

  function faultsOf(answer: WalletAnswer, before: number, after: number, expected: Expected): string[] {
    const [said, isOk] = [answer.said, answer.verdict === "ok"];
    const { accepts, refusals, change } = (isOk && expected.orElse) || expected;
    const faults: string[] = [];
    const isRight = accepts ? isOk : !isOk && (refusals?.includes(said) ?? true);
    if (!isRight)
      faults.push(`got ${said}, where it should get ${accepts ? words.ok : (refusals?.join(" or ") ?? "a refusal")}`);
    if (after - before !== change)
      faults.push(`changed the balance by ${money(after - before)}, not by ${money(change)}`);
    const told = answer.balance === undefined ? "no balance" : `the balance ${money(answer.balance)}`;
    if (isOk && answer.balance !== after)
      faults.push(`was answered with ${told}, where ${words.balancePath} then gave ${money(after)}`);
    return faults;
  }

  return {
    words,
    balance,
    rollback,
    bet: (amount) => transaction("bet", amount),
    win: (bet, amount) => transaction("win", amount, bet),

    async expect(what, request, expected) {
      const before = await balance();
      const isNew = request.kind !== "rollback" && !standing.has(request.id);
      if (isNew) standing.set(request.id, request);
      const answer = await send(request);
      const after = await balance();
      if (request.kind === "rollback" && after !== before) standing.delete(request.refersTo ?? "");
      if (isNew && after === before && !["ok", "unknown"].includes(answer.verdict)) standing.delete(request.id);
      const faults = faultsOf(answer, before, after, expected);
      if (faults.length > 0) throw new WrongAnswer(`${what} ${faults.join(", and ")}`);
      return answer.said;
    },

    async undo() {
      const left: string[] = [];
      for (const undone of [...standing.values()].reverse()) {
        const request = rollback(undone);
        let isDone = false;
        for (let tries = 0; tries < UNDO_TRIES && !isDone; tries++)
          isDone = ["ok", "no-such-transaction"].includes((await send(request)).verdict);
        if (!isDone) left.push(undone.id);
      }
      return left;
    },
  };
}
