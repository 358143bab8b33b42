import { invariant } from "../invariant.ts";
import { type Currency, isStandard, MAX_AMOUNT } from "../money.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { type Account, type Wallet, walletOf } from "./account.ts";
import { type AccountContext, checkBet, checkDeposit } from "./admission.ts";
import { book, type Move } from "./book.ts";
import { type AccountCommand, type CashierCommand, isFree, type MoneyCommand, type OpeningBet } from "./commands.ts";
import type { AccountEvent } from "./events.ts";
import { decideFreeRound, decideGrant } from "./free-rounds/decide.ts";
import { checkDeal, nextRoundAt, playingSince } from "./pace.ts";
import { closures } from "./protection/closures.ts";
import { exclude, suspend } from "./protection/exclusion.ts";
import { countingDay, setLimit } from "./protection/limits.ts";
import { countsOf, termOf } from "./terms.ts";

type Of<Type> = Extract<MoneyCommand, { type: Type }>;
type Transfer = Exclude<MoneyCommand, OpeningBet> | CashierCommand;

function checkFunds(pocket: "balance" | "meter", available: number, needed: number, why = ""): Refusal | null {
  if (available >= needed) return null;
  const remedy = pocket === "meter" ? "Insert coins or lower the stake." : "Deposit more or ask for less.";
  return refuse("insufficient-funds", `This needs ${needed}${why}, and the ${pocket} has ${available}. ${remedy}`, {
    needed,
    available,
  });
}

function checkRoom(wallet: Wallet, amount: number): Refusal | null {
  if (wallet.balance + wallet.meter + wallet.inPlay + amount <= MAX_AMOUNT) return null;
  return refuse("above-maximum", `A wallet takes at most ${MAX_AMOUNT}. Withdraw first, or send less.`);
}

function open(
  state: Account,
  currency: Currency,
  command: OpeningBet,
  context: AccountContext,
): AccountEvent[] | Refusal {
  const wallet = walletOf(state, currency);
  const { roundId, game, pocket, total, cover, most, first } = command;
  if (wallet.balance < 0) {
    return refuse("insufficient-funds", `The balance is ${wallet.balance}. Bring it back to zero before a new round.`, {
      needed: cover,
      available: wallet.balance,
    });
  }
  const placed = wallet.open[roundId]?.staked ?? 0;
  const short = checkFunds(pocket, wallet[pocket] + placed, cover, cover > total ? " to cover the bets to come" : "");
  if (short) return short;
  const move: Move =
    total >= placed
      ? { entry: "stake", amount: total - placed, from: pocket, to: "inPlay", roundId }
      : { entry: "refund", amount: placed - total, from: "inPlay", to: pocket, roundId };
  const marks = {
    ...(!first && placed === 0 && nextRoundAt(state, context) === null && { again: true as const }),
    ...(placed === 0 && playingSince(state, context.at) === null && { afterBreak: true as const }),
  };
  return [{ type: "admitted", currency, roundId, game, most, first, ...marks }, ...book(wallet, currency, [move])];
}

function release(wallet: Wallet, move: Move & { roundId: string }): Move {
  const held = wallet.open[move.roundId]?.staked;
  invariant(held === move.amount, `Round ${move.roundId} staked ${move.amount}, and the account holds ${held} for it`);
  return move;
}

function undo(wallet: Wallet, { roundId, game, pocket, staked, paid }: Of<"void">): Move[] {
  const move = { entry: "void", roundId } as const;
  if (paid === null) return [release(wallet, { ...move, amount: staked, from: "inPlay", to: pocket })];
  // The stake comes back first, so that the balance is overdrawn by no more than the player really owes.
  const offMeter = pocket === "meter" ? Math.min(paid, wallet.meter + staked) : 0;
  return [
    { ...move, game, amount: staked, from: "house", to: pocket },
    { ...move, game, amount: offMeter, from: "meter", to: "house" },
    { ...move, game, amount: paid - offMeter, from: "balance", to: "house" },
  ];
}

const fromBalance = (wallet: Wallet, move: Omit<Move, "from">): Move[] | Refusal =>
  checkFunds("balance", wallet.balance, move.amount) ?? [{ ...move, from: "balance" }];

const intoBalance = (wallet: Wallet, move: Omit<Move, "to">): Move[] | Refusal =>
  checkRoom(wallet, move.amount) ?? [{ ...move, to: "balance" }];

function moves(wallet: Wallet, command: Transfer): Move[] | Refusal {
  switch (command.type) {
    case "deposit":
      return intoBalance(wallet, {
        entry: "deposit",
        amount: command.amount,
        from: "outside",
        reference: command.reference,
      });
    case "withdraw":
      return fromBalance(wallet, {
        entry: "withdrawal",
        amount: command.amount,
        to: "outside",
        reference: command.reference,
      });
    case "adjust": {
      const { amount, reference, reason, roundId } = command;
      const move = { entry: "adjustment", reference, private: { reason }, ...(roundId && { roundId }) } as const;
      return amount > 0
        ? intoBalance(wallet, { ...move, amount, from: "house" })
        : fromBalance(wallet, { ...move, amount: -amount, to: "house" });
    }
    case "coinsIn":
      return fromBalance(wallet, { entry: "coins-in", amount: command.amount, to: "meter" });
    case "coinsOut":
    case "closeSessions": {
      const amount = ("amount" in command && command.amount) || wallet.meter;
      if (amount <= wallet.meter) return [{ entry: "coins-out", amount, from: "meter", to: "balance" }];
      return refuse("insufficient-funds", `The meter has ${wallet.meter}, not ${amount}. Ask for less.`, {
        needed: amount,
        available: wallet.meter,
      });
    }
    case "raise": {
      const { pocket, amount, roundId } = command;
      return (
        checkFunds(pocket, wallet[pocket], amount) ?? [{ entry: "stake", amount, from: pocket, to: "inPlay", roundId }]
      );
    }
    case "refund": {
      const { pocket, amount, roundId } = command;
      return [release(wallet, { entry: "refund", amount, from: "inPlay", to: pocket, roundId })];
    }
    case "settle": {
      const { pocket, staked, paid, roundId, game } = command;
      return [
        release(wallet, { entry: "collect", amount: staked, from: "inPlay", to: "house", roundId, game }),
        { entry: "payout", amount: paid, from: "house", to: pocket, roundId, game },
      ];
    }
    case "void":
      return undo(wallet, command);
  }
}

/** Writes the day into the entries that limits count, so that folding them needs no time zone. */
function dated(wallet: Wallet, command: Transfer, decided: Move[], context: AccountContext): Move[] {
  if (!decided.some((move) => countsOf(termOf(move)))) return decided;
  const settledAt = "settledAt" in command ? command.settledAt : null;
  const day = countingDay(wallet, context, settledAt);
  return day === wallet.usage?.day ? decided : decided.map((move) => ({ ...move, day }));
}

function transfer(
  wallet: Wallet,
  currency: Currency,
  command: Transfer,
  context: AccountContext,
): AccountEvent[] | Refusal {
  const decided = moves(wallet, command);
  if (isRefusal(decided)) return decided;
  const entries = book(wallet, currency, dated(wallet, command, decided, context));
  if (command.type !== "closeSessions") return entries;
  const { reason } = command;
  return [...entries, { type: "sessions-closed", currency, ...(reason && { private: { reason } }) }];
}

/** Fixes a wallet's decimals with its first entry. Were the config to change them, each amount would change its meaning. */
function withDecimals(
  wallet: Wallet,
  currency: Currency,
  events: AccountEvent[],
  context: AccountContext,
): AccountEvent[] {
  const decimals = context.currencies?.[currency]?.decimals;
  const hasAmounts = events.some(({ type }) => type === "booked" || type === "free-rounds-granted");
  if (decimals === undefined || isStandard(currency) || !hasAmounts) return events;
  invariant(
    (wallet.decimals ?? decimals) === decimals,
    `${currency} is in use with ${wallet.decimals} decimals, and the config has ${decimals}`,
  );
  return wallet.decimals === undefined ? [{ type: "wallet-opened", currency, decimals }, ...events] : events;
}

export function decideAccount(
  state: Account,
  currency: Currency,
  command: AccountCommand,
  context: AccountContext,
): AccountEvent[] | Refusal {
  const events = decide(state, currency, command, context);
  return isRefusal(events) ? events : withDecimals(walletOf(state, currency), currency, events, context);
}

function decide(
  state: Account,
  currency: Currency,
  command: AccountCommand,
  context: AccountContext,
): AccountEvent[] | Refusal {
  const wallet = walletOf(state, currency);
  if (isFree(command)) return decideFreeRound(state, currency, command, context);
  switch (command.type) {
    case "grantFreeRounds":
    case "cancelFreeRounds":
    case "expireFreeRounds":
      return decideGrant(state, currency, command, context);
    case "setLimit": {
      const closed = closures(state, currency, context.at).some(
        ({ kind, setBy }) => kind === command.kind && setBy === command.setBy,
      );
      return setLimit(wallet, currency, command, context.at, closed);
    }
    case "exclude":
      return exclude(state, currency, command, context.at);
    case "suspend":
    case "reinstate":
      return suspend(state, command);
    case "open":
      return checkBet(state, currency, command, context) ?? open(state, currency, command, context);
    case "deal":
      return checkDeal(state, command.roundId, context) ?? [{ type: "dealt-in", roundId: command.roundId }];
    case "deposit":
      return checkDeposit(state, currency, command.amount, context) ?? transfer(wallet, currency, command, context);
    default:
      return transfer(wallet, currency, command, context);
  }
}
