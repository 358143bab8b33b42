import { CroupierError, type ErrorCode, type Limit, type Protection } from "../../client/index.ts";
import { isKey, type NameIn } from "../words/catalogue.ts";
import type { I18n } from "../words/i18n.ts";

/** A refusal that the page has put into the player's words itself. */
export class Declined extends Error {}

export const endsSession = (error: unknown): boolean => error instanceof CroupierError && error.status === 401;
export const isConnectionFault = (error: unknown): boolean => error instanceof CroupierError && error.uncertain;

/** The refusal for lack of money that an error is, or that it puts into other words. */
export function shortageIn(error: unknown): CroupierError | null {
  if (error instanceof Declined) return shortageIn(error.cause);
  return error instanceof CroupierError && error.code === "insufficient-funds" ? error : null;
}

type Said = NameIn<"refusal">;

/** Every error code has a sentence of its own in the catalogue, or is told here which one it shares. */
const SAID_AS: Record<Exclude<ErrorCode, Said>, Said> & Partial<Record<ErrorCode, Said>> = {
  "token-expired": "unauthenticated",
  "payload-too-large": "invalid-request",
  "idempotency-key-reused": "invalid-request",
  "reference-reused": "invalid-request",
  "set-in-config": "invalid-request",
  "settings-changed": "invalid-request",
  "internal-error": "try-again",
  unreachable: "try-again",
  unexpected: "try-again",
};

type Closure = Protection["closures"][number];

export const explainClosure = ({ say }: I18n, { kind, setBy, limitedIn }: Closure): string =>
  `${say("limits.closed", { kind: say(`limitKind.${kind}`), currency: limitedIn })} ${say(`limits.${setBy}Opens`)}`;

export function explainLimit({ say, money, time }: I18n, limit: Limit, needed: number): string {
  const { kind, period, remaining, resetsAt, setBy } = limit;
  const names = { kind: say(`limitKind.${kind}`), period: say(`limitPeriod.${period}`) };
  const left = say("figures.limit", { ...names, remaining: money(remaining), time: time(resetsAt) });
  return `${left} ${say(`limits.${setBy}`)}. ${say("figures.atRisk", { needed: money(needed) })}`;
}

function figuresOf(i18n: I18n, { code, facts }: CroupierError): string | null {
  const { say, money, time } = i18n;
  const { needed, available, maximum, until } = facts;
  // A casino's own wallet does not say which limit it was.
  if (code === "limit-reached" && "kind" in facts && typeof needed === "number") {
    return explainLimit(i18n, facts as Limit, needed);
  }
  if (typeof until === "string") return say("figures.until", { time: time(until) });
  if (typeof needed === "number" && typeof available === "number") {
    return say("figures.funds", { needed: money(needed), available: money(available) });
  }
  return typeof maximum === "number" ? say("figures.maximum", { maximum: money(maximum) }) : null;
}

/** The server's own `detail` is for programmers, in English and minor units, so the player gets ours. */
export function explain(i18n: I18n, error: unknown): string {
  if (typeof error === "string") return error;
  if (error instanceof Declined) return error.message;
  if (!(error instanceof CroupierError)) return i18n.say("refusal.try-again");
  if (typeof error.facts.forPlayer === "string") return error.facts.forPlayer;
  if ("limitedIn" in error.facts) return explainClosure(i18n, error.facts as Closure);
  if (error.facts.nothingStaked) return i18n.say("refusal.nothing-staked");
  if (error.code === "forbidden" && error.facts.setBy === "platform") return i18n.say("refusal.by-casino");
  const key = `refusal.${SAID_AS[error.code] ?? error.code}`;
  // A newer server may send a code that this page has never heard of.
  const sentence = i18n.say(isKey(key) ? key : "refusal.invalid-request");
  return [sentence, figuresOf(i18n, error)].filter(Boolean).join(" ");
}
