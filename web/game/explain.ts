import { CroupierError } from "../../client/index.ts";
import { FIGURES, REFUSALS } from "../words/refusals.ts";
import type { Speech } from "../words/speech.ts";

export const endsSession = (error: unknown): boolean => error instanceof CroupierError && error.status === 401;
export const isConnectionFault = (error: unknown): boolean => error instanceof CroupierError && error.uncertain;

function figuresOf({ say, money }: Speech, { facts }: CroupierError): string | null {
  const { needed, available, maximum } = facts;
  if (typeof needed === "number" && typeof available === "number") {
    return say(FIGURES.funds, { needed: money(needed), available: money(available) });
  }
  return typeof maximum === "number" ? say(FIGURES.maximum, { maximum: money(maximum) }) : null;
}

/** The server's own `detail` is for programmers, in English and minor units, so the player gets ours. */
export function explain(speech: Speech, error: unknown): string {
  if (!(error instanceof CroupierError)) return speech.say(REFUSALS.unexpected);
  const sentence = speech.say(REFUSALS[error.code] ?? REFUSALS["invalid-request"]);
  return [sentence, figuresOf(speech, error)].filter(Boolean).join(" ");
}
