import type { MoneyCommand } from "../account/commands.ts";
import type { Currency } from "../money.ts";

const TERMS = ["deposits", "withdrawals", "balances", "meters", "inPlay", "house"] as const;
const PLATFORM_TERMS = ["platformIn", "platformOut"] as const;

/** The terms of: deposits − withdrawals + platform in − platform out = balances + meters + in play + the house's result. */
export type Equation = Record<(typeof TERMS | typeof PLATFORM_TERMS)[number], number>;
export type Equations = Record<Currency, Equation>;

export function addTerms(equations: Equations, currency: Currency, terms: Partial<Equation>): void {
  const sums = equations[currency] ?? ({} as Equation);
  for (const term of [...TERMS, ...PLATFORM_TERMS]) sums[term] = (sums[term] ?? 0) + (terms[term] ?? 0);
  equations[currency] = sums;
}

/** What the house keeps of a round's transfer. */
export function houseGain(command: MoneyCommand): number {
  if ((command.type !== "settle" && command.type !== "void") || command.paid === null) return 0;
  const staked = command.freeRound === undefined ? command.staked : 0;
  return command.type === "settle" ? staked - command.paid : command.paid - staked;
}

export function checkEquation(currency: string, terms: Equation): string | null {
  const [came, stayed] = [
    terms.deposits - terms.withdrawals + terms.platformIn - terms.platformOut,
    terms.balances + terms.meters + terms.inPlay + terms.house,
  ];
  if (came === stayed) return null;
  const viaPlatform = terms.platformIn > 0 ? " + platform in − platform out" : "";
  return `${currency}: deposits − withdrawals${viaPlatform} is ${came}, and balances + meters + in play + the house's result is ${stayed}`;
}
