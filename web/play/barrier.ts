import type { I18n } from "../words/i18n.ts";
import { explainClosure, explainLimit } from "./explain.ts";
import type { Session } from "./session.ts";

/** Why a round would be refused whatever the player's funds. */
export interface Barrier {
  /** Short enough for a game's prompt. */
  reason: string;
  details: string;
}

/**
 * What stops a round that can come to stake `atRisk`, as far as the page knows. It only chooses what the player is told:
 * the server decides on every bet that is sent.
 */
export function barrierTo(atRisk: number, { protection, paused, player, games }: Session, i18n: I18n): Barrier | null {
  const { say, time, money } = i18n;
  const { exclusion, suspended, limits = [], closures = [] } = protection ?? {};
  const lasts = (end: string | null): boolean => end === null || Date.parse(end) > player.now();
  const stopsBets = ({ kind }: { kind: string }): boolean => kind !== "deposit";

  if (exclusion && lasts(exclusion.until)) {
    const details = exclusion.until ? say("figures.until", { time: time(exclusion.until) }) : "";
    return { reason: say("refusal.excluded"), details };
  }
  if (suspended) return { reason: say("refusal.suspended"), details: "" };
  const closure = closures.find(stopsBets);
  if (closure) return { reason: say("refusal.limit-reached"), details: explainClosure(i18n, closure) };
  const limit = limits.find((each) => stopsBets(each) && each.remaining < atRisk && lasts(each.resetsAt));
  if (limit) return { reason: say("refusal.limit-reached"), details: explainLimit(i18n, limit, atRisk) };
  const { maxRoundStake } = games;
  if (maxRoundStake !== null && atRisk > maxRoundStake) {
    const details = `${say("figures.maximum", { maximum: money(maxRoundStake) })} ${say("figures.atRisk", { needed: money(atRisk) })}`;
    return { reason: say("refusal.above-maximum"), details };
  }
  return paused ? { reason: say("shell.paused"), details: "" } : null;
}
