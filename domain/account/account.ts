import { eventsOf, type ReadableCommit } from "../commit.ts";
import { invariant } from "../invariant.ts";
import { type Currency, type Funds, PLAY_MONEY } from "../money.ts";
import { type Aggregate, type Stamp, splitStreamName } from "../stream.ts";
import { type AccountEvent, accountEvent, type Booked, type StandingBet } from "./events.ts";
import { afterUse, type Grants, grantsAfter } from "./free-rounds/grant.ts";
import { type Pace, paceAfter } from "./pace.ts";
import type { Excludable } from "./protection/exclusion.ts";
import { type LimitedWallet, limitsAfter } from "./protection/limits.ts";
import { usageAfter } from "./protection/usage.ts";
import { countsOf, termOf } from "./terms.ts";
import { type Totals, totalsAfter } from "./totals.ts";

export interface Wallet extends Funds, LimitedWallet {
  /** Tokens carry the epoch that they were issued in, and closing the sessions starts the next. */
  sessionEpoch: number;
  /** The unfinished rounds, by id. */
  open: Record<string, { staked: number; most: number; bets?: StandingBet[]; freeRound?: string }>;
  grants?: Grants;
  totals: Totals;
  /** What its minor units mean, where that is not the standard two decimals. */
  decimals?: number;
}

/** One player's wallets, and what holds across them. */
export interface Account extends Pace, Excludable {
  wallets: Partial<Record<Currency, Wallet>>;
  /** The casino that keeps this player's money. Without one, we do. */
  platform?: string;
  /** The casino in whose demo play this guest is. */
  demoOf?: string;
  /** The versions that are dated before the commit that they follow. */
  timeFellAt?: number[];
}

const EMPTY_WALLET: Wallet = { balance: 0, meter: 0, inPlay: 0, sessionEpoch: 0, open: {}, totals: {} };

/** The casino whose settings hold for a player. */
export const playsUnder = ({ platform, demoOf }: Pick<Account, "platform" | "demoOf">): string | undefined =>
  platform ?? demoOf;

export const walletOf = (state: Account, currency: Currency): Wallet => state.wallets[currency] ?? EMPTY_WALLET;

/** A limit can be set, and a session closed, for a wallet that has never been in use. */
const isInUse = ({ totals, open, decimals, grants }: Wallet): boolean =>
  decimals !== undefined || grants !== undefined || Object.keys(totals).length > 0 || Object.keys(open).length > 0;

/** Whether the player has ever had money here, or been launched by a casino. */
export const hasWallet = ({ wallets }: Account): boolean =>
  Object.values(wallets).some((each) => each && isInUse(each));

/** The first real currency in which the player had money or a limit. */
export const firstCurrency = ({ wallets }: Account): Currency | undefined =>
  Object.entries(wallets).find(([code, each]) => code !== PLAY_MONEY && each && (isInUse(each) || each.limits))?.[0];

export function afterMove(funds: Funds, { from, to, amount }: Pick<Booked, "from" | "to" | "amount">): Funds {
  const moved = (pocket: keyof Funds): number =>
    funds[pocket] + (to === pocket ? amount : 0) - (from === pocket ? amount : 0);
  return { balance: moved("balance"), meter: moved("meter"), inPlay: moved("inPlay") };
}

export const fundsOf = ({ balance, meter, inPlay }: Funds): Funds => ({ balance, meter, inPlay });
export const fundsAfter = ({ after: [balance, meter, inPlay] }: Booked): Funds => ({ balance, meter, inPlay });
export const fundsBefore = (entry: Booked): Funds => afterMove(fundsAfter(entry), { ...entry, amount: -entry.amount });

/** A commit's ledger entries. Other streams than accounts have none. */
export function entriesOf(commit: ReadableCommit): Booked[] {
  if (splitStreamName(commit.stream).kind !== account.kind) return [];
  return eventsOf(account, commit).filter((event) => event.type === "booked");
}

function openAfter({ open }: Wallet, { roundId, from, to, amount }: Booked): Wallet["open"] {
  if (roundId === undefined || (from !== "inPlay" && to !== "inPlay")) return open;
  const { [roundId]: round, ...others } = open;
  invariant(round, `Round ${roundId} moves money in play without being open`);
  const staked = round.staked + (to === "inPlay" ? amount : -amount);
  invariant(staked >= 0, `Round ${roundId} gives up more than it holds`);
  return staked === 0 ? others : { ...others, [roundId]: { ...round, staked } };
}

export function evolveWallet(wallet: Wallet, event: Extract<AccountEvent, { currency: Currency }>): Wallet {
  switch (event.type) {
    case "booked": {
      const term = termOf(event);
      const usage = usageAfter(wallet.usage, countsOf(term), event.day);
      const totals = totalsAfter(wallet.totals, term, event.game);
      return {
        ...wallet,
        ...afterMove(wallet, event),
        open: openAfter(wallet, event),
        totals,
        ...(usage && { usage }),
      };
    }
    case "admitted": {
      const { roundId, freeRound } = event;
      if (freeRound !== undefined) {
        const open = { ...wallet.open, [roundId]: { staked: 0, most: 0, freeRound } };
        return { ...wallet, open, grants: afterUse(wallet.grants, freeRound) };
      }
      const round = { staked: 0, ...wallet.open[roundId], most: event.most };
      return { ...wallet, open: { ...wallet.open, [roundId]: round } };
    }
    case "platform-transaction": {
      const { id, amount, launch, subPartner, roundId } = event;
      const round = wallet.open[roundId];
      if (!round || event.unused) return wallet;
      const standing = (round.bets ?? []).filter((bet) => bet.id !== event.refersTo);
      const bets =
        event.kind === "bet" ? [...standing, { id, amount, launch, ...(subPartner && { subPartner }) }] : standing;
      return { ...wallet, open: { ...wallet.open, [roundId]: { ...round, bets } } };
    }
    case "wallet-opened":
      return { ...wallet, decimals: event.decimals };
    case "sessions-closed":
      return { ...wallet, sessionEpoch: wallet.sessionEpoch + 1 };
    case "limit-set":
      return { ...wallet, limits: limitsAfter(wallet.limits, event) };
    case "free-round-settled":
    case "free-round-voided": {
      const { [event.roundId]: _ended, ...open } = wallet.open;
      return { ...wallet, open, grants: grantsAfter(wallet.grants, event) };
    }
    default:
      return { ...wallet, grants: grantsAfter(wallet.grants, event) };
  }
}

function evolve(state: Account, event: AccountEvent, { at }: Stamp): Account {
  if (event.type === "excluded") return { ...state, exclusions: { ...state.exclusions, [event.from]: event.after } };
  if (event.type === "time-restored") {
    const restored = Object.entries(event.usage).map(([code, usage]) => [code, { ...walletOf(state, code), usage }]);
    return {
      ...state,
      wallets: { ...state.wallets, ...Object.fromEntries(restored) },
      timeFellAt: [...(state.timeFellAt ?? []), event.version],
      ...paceAfter(state, event, at),
    };
  }
  if (event.type === "dealt-in") return { ...state, ...paceAfter(state, event, at) };
  if (!("currency" in event)) return { ...state, suspended: event.type === "suspended" };
  return {
    ...state,
    ...(event.type === "wallet-opened" && event.platform && { platform: event.platform }),
    ...(event.type === "wallet-opened" && event.demoOf && { demoOf: event.demoOf }),
    wallets: { ...state.wallets, [event.currency]: evolveWallet(walletOf(state, event.currency), event) },
    ...paceAfter(state, event, at),
  };
}

export const account: Aggregate<Account, AccountEvent> = {
  kind: "account",
  event: accountEvent,
  stateVersion: 4,
  // Versions 3 and 4 only add optional fields. They are raised so that an older release folds the events, and stops at a new one.
  upgrades: { 2: (state) => state, 3: (state) => state },
  initialState: { wallets: {} },
  evolve,
};
