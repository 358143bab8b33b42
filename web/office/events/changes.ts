import type { Currency, Protection, SignificantEvent } from "../../../client/index.ts";
import { count, limitName, money, spaced } from "../parts/format.ts";
import { dayAndTime } from "../parts/time.ts";

const AMOUNT =
  /^(amount|balance|meter|inPlay|stake|staked|paid|size|coinValues|maxRoundStake|(min|max)(Ante|Bonus)|significant(Win|Wager|Transfer))$/;
const GAME_STAKE = /\bgameStakes\.[^.]+\.(min|max)$/;
const TIME = /^\d{4}-\d\d-\d\dT/;
const LONGEST = 60;

const LABELS: Readonly<Record<string, string>> = {
  minAnte: "smallest ante",
  maxAnte: "largest ante",
  minBonus: "smallest bonus",
  maxBonus: "largest bonus",
  bettingSeconds: "seconds to bet",
  actionSeconds: "seconds to act",
  waitSeconds: "seconds to wait",
  size: "large from",
};

/** `{limits: {minAnte: 5}}` as `[["limits.minAnte", 5]]`. */
function leavesOf(value: unknown, path = ""): [string, unknown][] {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return path ? [[path, value]] : [];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, path ? `${path}.${name}` : name));
}

/** Null too where what held it is null. Undefined if this side says nothing of it. */
function valueAt(side: Map<string, unknown>, path: string): unknown {
  const isEmptied = [...side].some(([outer, value]) => value === null && path.startsWith(`${outer}.`));
  return isEmptied ? null : side.get(path);
}

function amountInWords(value: unknown, currency: Currency | null): string {
  // A setting that is a list is recorded as its JSON.
  const amounts: number[] = [typeof value === "string" ? JSON.parse(value) : value].flat();
  return amounts
    .map((amount) => (currency ? money(amount, currency) : `${count(amount)} of each currency’s smallest unit`))
    .join(", ");
}

function inWords(path: string, value: unknown, currency: Currency | null): string {
  const name = path.split(".").at(-1) ?? path;
  if (value === null) return name === "until" ? "for good" : "none";
  if (AMOUNT.test(name) || GAME_STAKE.test(path))
    return amountInWords(value, /\bcurrencies\.(\w+)\./.exec(path)?.[1] ?? currency);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(Number(value.toFixed(4)));
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (TIME.test(text)) return dayAndTime(text);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}

/** A currency's code keeps its capitals. */
function labelOf(path: string): string {
  const names = path.replace(/^(limits|clocks)\./, "").split(".");
  return names
    .flatMap((name, place) => {
      if (name === "currencies") return [];
      return names[place - 1] === "currencies" ? name : (LABELS[name] ?? spaced(name));
    })
    .join(" ");
}

type Change = Pick<SignificantEvent, "type" | "before" | "after" | "currency">;

function changedFields({ before, after, currency }: Change): string[] {
  const [old, now] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const paths = [...new Set([...now.keys(), ...old.keys()])];
  return paths.flatMap((path) => {
    const values = [valueAt(old, path), valueAt(now, path)].filter((value) => value !== undefined);
    const said = [...new Set(values.map((value) => inWords(path, value, currency)))];
    const isUnchangedFigure = values.length > said.length && typeof values[0] === "number";
    if (isUnchangedFigure || said.every((text) => text === "none")) return [];
    return [`${labelOf(path)}: ${said.join(" → ")}`];
  });
}

type Limit = Protection["limits"][number];
type LimitSide = Pick<Limit, "kind" | "period" | "setBy"> & Limit["player"];

function changedLimit(before: LimitSide, after: LimitSide, currency: Currency): string[] {
  const figure = (amount: number | null): string => (amount === null ? "none" : money(amount, currency));
  const waiting = ({ amount }: { amount: number | null }): string =>
    amount === null ? "the lifting" : `the rise to ${figure(amount)}`;
  const amounts =
    before.amount === after.amount
      ? `stays ${figure(after.amount)}`
      : `${figure(before.amount)} → ${figure(after.amount)}`;
  const said = [`${limitName(after)}, the ${after.setBy}’s limit: ${amounts}`];
  if (before.pending && before.pending.amount !== after.pending?.amount)
    said.push(`${waiting(before.pending)} is cancelled`);
  if (after.pending) said.push(`${waiting(after.pending)} takes effect at ${dayAndTime(after.pending.effectiveAt)}`);
  return said;
}

/** What an event changed, as "smallest ante: €1.00 → €5.00". A type that is new to this page is shown as well. */
export function changesIn(event: Change): string[] {
  const { type, before, after, currency } = event;
  return type === "limit-set" && currency
    ? changedLimit(before as LimitSide, after as LimitSide, currency)
    : changedFields(event);
}
