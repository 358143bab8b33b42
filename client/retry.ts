import type { CroupierError } from "./error.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;

/** These come before the key is looked up, so they say nothing of an earlier attempt. */
export const isTurnedAwayUnread = (status: number | null): boolean =>
  status === 401 || status === 403 || status === 429;

/** A bet that the casino did not confirm is over. To send it again would be another debit, which is the player's choice. */
export const isWorthRetrying = ({ status, facts }: CroupierError): boolean =>
  !facts.nothingStaked && (status === null || status === 429 || status >= 500);

/** How long to wait after a failed attempt, the first being 1. Null if the server asks for more than anyone would wait. */
export function pauseMs(attempt: number, retryAfter: string | null): number | null {
  const after = retryAfter ?? "0";
  const asked = /^\d+$/.test(after) ? 1000 * Number(after) : Date.parse(after) - Date.now();
  if (asked > LONGEST_PAUSE_MS) return null;
  const backoff = Math.min(FIRST_PAUSE_MS * 2 ** (attempt - 1), LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  return Math.max(asked || 0, backoff);
}
