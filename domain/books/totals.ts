import canonicalize from "canonicalize";
import { type Currency, type Funds, PLAYER_POCKETS } from "../money.ts";
import { exactSum, mergeTallies, type Tally } from "./tally.ts";

/** Named amounts. One that is zero is left out, so that equal sums are equal as text. */
export type Sums = Readonly<Record<string, number>>;

/** What any number of commits add to the books. Adding them up in any order and grouping gives the same. */
export interface Totals {
  /** By `<scope>/<figure>`, where postings.ts lists the figures. A pocket's figure is its change. */
  sums: Sums;
  tallies: Partial<Record<Scope, Tally[]>>;
}

/** A currency, as `EUR`, or the part of it that is one platform's players', as `EUR@acme`. */
export type Scope = string;

export const scopeOf = (currency: Currency, platform?: string | null): Scope =>
  platform ? `${currency}@${platform}` : currency;

/** What a platform's scope holds is in its currency's totals too. */
export const platformOfScope = (scope: Scope): string | null => scope.split("@")[1] ?? null;

export const NOTHING: Totals = { sums: {}, tallies: {} };

export function addSums(...all: readonly Sums[]): Sums {
  const total = new Map<string, number>();
  for (const sums of all) {
    for (const [name, amount] of Object.entries(sums)) total.set(name, exactSum([total.get(name) ?? 0, amount]));
  }
  return Object.fromEntries([...total].filter(([, amount]) => amount !== 0));
}

export const under = (prefix: string, figures: Sums): Sums =>
  Object.fromEntries(Object.entries(figures).map(([name, amount]) => [`${prefix}/${name}`, amount]));

/** The sums whose names start with `<prefix>/`, by the rest of their names. */
export const within = (sums: Sums, prefix: string): Sums =>
  Object.fromEntries(
    Object.entries(sums).flatMap(([name, amount]) =>
      name.startsWith(`${prefix}/`) ? [[name.slice(prefix.length + 1), amount]] : [],
    ),
  );

export function addTotals(all: readonly Totals[]): Totals {
  const tallies: Totals["tallies"] = {};
  for (const currency of new Set(all.flatMap(({ tallies }) => Object.keys(tallies)))) {
    const merged = mergeTallies(all.flatMap((totals) => totals.tallies[currency] ?? []));
    if (merged.length > 0) tallies[currency] = merged;
  }
  return { sums: addSums(...all.map(({ sums }) => sums)), tallies };
}

export const asText = (value: object): string => canonicalize(value) ?? "";

export const isNothing = ({ sums, tallies }: Totals): boolean =>
  Object.keys(sums).length === 0 && Object.keys(tallies).length === 0;

const isPocket = (name: string): boolean =>
  PLAYER_POCKETS.some((pocket) => name.slice(name.indexOf("/") + 1) === pocket);

/** What all players' pockets hold after these totals, given what they held before. */
export function closingAfter(opening: Sums, { sums }: Totals): Sums {
  return addSums(opening, Object.fromEntries(Object.entries(sums).filter(([name]) => isPocket(name))));
}

export function fundsIn(sums: Sums, scope: Scope): Funds {
  const of = (pocket: keyof Funds): number => sums[`${scope}/${pocket}`] ?? 0;
  return { balance: of("balance"), meter: of("meter"), inPlay: of("inPlay") };
}
