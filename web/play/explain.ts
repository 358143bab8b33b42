import { CroupierError, type Limit, type Protection } from "../../client/index.ts";
import { KIND_NAMES, LIMITS, PERIOD_NAMES } from "../words/protection.ts";
import { FIGURES, REFUSALS } from "../words/refusals.ts";
import type { I18n } from "../words/speech.ts";

/** A refusal that the page has put into the player's words itself. */
export class Declined extends Error {}

export const endsSession = (error: unknown): boolean => error instanceof CroupierError && error.status === 401;
export const isConnectionFault = (error: unknown): boolean => error instanceof CroupierError && error.uncertain;

type Closure = Protection["closures"][number];

export const explainClosure = ({ say }: I18n, { kind, setBy, limitedIn }: Closure): string =>
  `${say(LIMITS.closed, { kind: say(KIND_NAMES[kind]), currency: limitedIn })} ${say(LIMITS[`${setBy}Opens`])}`;

function figuresOf({ say, money, time }: I18n, { code, facts }: CroupierError): string | null {
  const { needed, available, maximum, until } = facts;
  // A casino's own wallet does not say which limit it was.
  if (code === "limit-reached" && "kind" in facts && typeof needed === "number") {
    const { kind, period, remaining, resetsAt, setBy } = facts as Limit;
    const names = { kind: say(KIND_NAMES[kind]), period: say(PERIOD_NAMES[period]) };
    const left = say(FIGURES.limit, { ...names, remaining: money(remaining), time: time(resetsAt) });
    return `${left} ${say(LIMITS[setBy])}. ${say(FIGURES.atRisk, { needed: money(needed) })}`;
  }
  if (typeof until === "string") return say(FIGURES.until, { time: time(until) });
  if (typeof needed === "number" && typeof available === "number") {
    return say(FIGURES.funds, { needed: money(needed), available: money(available) });
  }
  return typeof maximum === "number" ? say(FIGURES.maximum, { maximum: money(maximum) }) : null;
}

/** The server's own `detail` is for programmers, in English and minor units, so the player gets ours. */
export function explain(speech: I18n, error: unknown): string {
  if (typeof error === "string") return error;
  if (error instanceof Declined) return error.message;
  if (!(error instanceof CroupierError)) return speech.say(REFUSALS.unexpected);
  if ("limitedIn" in error.facts) return explainClosure(speech, error.facts as Closure);
  const sentence = speech.say(REFUSALS[error.code] ?? REFUSALS["invalid-request"]);
  return [sentence, figuresOf(speech, error)].filter(Boolean).join(" ");
}
