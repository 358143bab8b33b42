import { type Day, dayOf, startOfDay } from "../../calendar.ts";
import type { Currency } from "../../money.ts";
import { type Refusal, refuse } from "../../refusal.ts";
import { isoTime } from "../../round.ts";
import { LIMIT_KINDS, type Limit, type LimitKind, type LimitSet, SETTERS, type Setter } from "./events.ts";
import { firstDayAfter, type LimitPeriod, PERIODS } from "./periods.ts";
import { type Usage, usedIn } from "./usage.ts";

const LOOSENING_DELAY_MS = 24 * 3_600_000;

interface Slot {
  setBy: Setter;
  kind: LimitKind;
  period: LimitPeriod;
}

type Limits = Partial<Record<`${Setter}/${LimitKind}/${LimitPeriod}`, Limit>>;

/** What limits need to know of a wallet. */
export interface LimitedWallet {
  open: Record<string, { most: number }>;
  usage?: Usage;
  limits?: Limits;
}

export interface SetLimit extends Slot {
  type: "setLimit";
  amount: number | null;
  reason: string;
  /** When a loosening's wait begins, if that is not now: the clock may be behind. */
  countFrom?: number;
}

export interface Moment {
  at: number;
  reportTimeZone: string;
}

const keyOf = ({ setBy, kind, period }: Slot): keyof Limits => `${setBy}/${kind}/${period}`;
const ceiling = (amount: number | null): number => amount ?? Number.POSITIVE_INFINITY;

function limitAt(wallet: LimitedWallet, slot: Slot, at: number): Limit {
  const limit = wallet.limits?.[keyOf(slot)] ?? { amount: null };
  return limit.pending && limit.pending.at <= at ? { amount: limit.pending.amount } : limit;
}

/** One setter's limits of one kind, whatever their periods. */
export function amountsInForce(
  wallet: LimitedWallet | undefined,
  setBy: Setter,
  kind: LimitKind,
  at: number,
): number[] {
  return wallet ? PERIODS.flatMap((period) => limitAt(wallet, { setBy, kind, period }, at).amount ?? []) : [];
}

export function limitsAfter(limits: Limits | undefined, event: LimitSet): Limits {
  return { ...limits, [keyOf(event)]: event.after };
}

/**
 * Any change replaces a loosening that is still waiting. Asking for that same loosening again keeps its time.
 * A currency that is `closed` starts from a limit of 0, so its first limit is a loosening.
 */
export function setLimit(
  wallet: LimitedWallet,
  currency: Currency,
  command: SetLimit,
  at: number,
  closed: boolean,
): LimitSet[] {
  const { setBy, kind, period, amount, reason, countFrom = at } = command;
  const stored = limitAt(wallet, command, at);
  if (amount === (stored.pending ?? stored).amount) return [];
  const before = closed ? { ...stored, amount: 0 } : stored;
  const after =
    ceiling(amount) <= ceiling(before.amount)
      ? { amount }
      : { amount: before.amount, pending: { amount, at: countFrom + LOOSENING_DELAY_MS } };
  return [{ type: "limit-set", currency, setBy, kind, period, before, after, private: { reason } }];
}

/**
 * A clock that is ahead ends a wait early, and a change made meanwhile would keep the looser amount for good. So what was
 * still waiting in the wallet from `earlier`, before the wrong commits, waits again.
 */
export function resumeWaits(wallet: LimitedWallet, earlier: LimitedWallet, currency: Currency, at: number): LimitSet[] {
  const slots = SETTERS.flatMap((setBy) =>
    LIMIT_KINDS.flatMap((kind) => PERIODS.map((period) => ({ setBy, kind, period }))),
  );
  return slots.flatMap((slot): LimitSet[] => {
    const [{ amount, pending }, before] = [limitAt(earlier, slot, at), limitAt(wallet, slot, at)];
    if (!pending || ceiling(before.amount) <= ceiling(amount)) return [];
    const after = { amount, pending: before.pending ?? { amount: before.amount, at: pending.at } };
    const reason = "A wrong clock had ended the wait for a looser limit early";
    return [{ type: "limit-set", currency, ...slot, before, after, private: { reason } }];
  });
}

/** Today, or the earlier day on which a round was settled. */
export function countingDay({ usage }: LimitedWallet, { at, reportTimeZone }: Moment, settledAt?: number | null): Day {
  const today = dayOf(at, reportTimeZone);
  const settledOn = typeof settledAt === "number" ? dayOf(settledAt, reportTimeZone) : today;
  if (settledOn < today) return settledOn;
  // Moving the report time zone west must not reopen a day that has been used.
  return usage && usage.day > today ? usage.day : today;
}

/** The stricter of the player's and the operator's limit, and how far it is used. */
export interface Standing extends Slot, Record<Setter, Limit> {
  amount: number;
  /** For a loss limit it is below zero while the player is ahead. */
  used: number;
  /** The most that unfinished rounds could come to stake. */
  reserved: number;
  remaining: number;
  resetsAt: number;
}

/** Every limit in force. `replacing` names a round whose bet is being changed, and so reserves nothing. */
export function standings(wallet: LimitedWallet, moment: Moment, replacing?: string): Standing[] {
  if (!wallet.limits) return [];
  const day = countingDay(wallet, moment);
  const atRisk = Object.entries(wallet.open).reduce((sum, [id, { most }]) => sum + (id === replacing ? 0 : most), 0);
  return LIMIT_KINDS.flatMap((kind) =>
    PERIODS.flatMap((period): Standing[] => {
      const player = limitAt(wallet, { setBy: "player", kind, period }, moment.at);
      const operator = limitAt(wallet, { setBy: "operator", kind, period }, moment.at);
      const setBy = ceiling(player.amount) < ceiling(operator.amount) ? "player" : "operator";
      const { amount } = setBy === "player" ? player : operator;
      if (amount === null) return [];
      const used = usedIn(wallet.usage, kind, period, day);
      const reserved = kind === "deposit" ? 0 : atRisk;
      const remaining = Math.max(0, amount - used - reserved);
      const resetsAt = startOfDay(firstDayAfter(period, day), moment.reportTimeZone);
      return [{ kind, period, setBy, amount, used, reserved, remaining, resetsAt, player, operator }];
    }),
  );
}

const ADJECTIVES = { day: "daily", week: "weekly", month: "monthly" } as const;

/** Names the limit that leaves least, so that asking for `remaining` passes them all. */
function check(limits: Standing[], needed: number, asking: string): Refusal | null {
  const [tightest] = limits.sort((a, b) => a.remaining - b.remaining || b.resetsAt - a.resetsAt);
  if (!tightest || needed <= tightest.remaining) return null;
  const { kind, period, setBy, amount: limit, remaining, reserved } = tightest;
  const resetsAt = isoTime(tightest.resetsAt);
  const name = `the ${setBy}'s ${ADJECTIVES[period]} ${kind} limit of ${limit}`;
  const held = reserved > 0 ? `, with ${reserved} held for unfinished rounds` : "";
  return refuse("limit-reached", `${asking}, and ${name} has ${remaining} left${held}. It resets at ${resetsAt}.`, {
    kind,
    period,
    setBy,
    limit,
    remaining,
    reserved,
    needed,
    resetsAt,
  });
}

export function checkDepositLimits(wallet: LimitedWallet, amount: number, moment: Moment): Refusal | null {
  const limits = standings(wallet, moment).filter(({ kind }) => kind === "deposit");
  return check(limits, amount, `This deposit is ${amount}`);
}

export function checkStakeLimits(wallet: LimitedWallet, roundId: string, most: number, moment: Moment): Refusal | null {
  const limits = standings(wallet, moment, roundId).filter(({ kind }) => kind !== "deposit");
  return check(limits, most, `This round could stake ${most}`);
}
