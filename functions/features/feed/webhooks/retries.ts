import { isAhead } from "../../../../domain/clock.ts";
import type { Runtime } from "../../../core/runtime.ts";
import { hashedKey } from "../../../store/tables.ts";
import { type Endpoint, endpointOf } from "./endpoints.ts";
import type { Rejected } from "./post.ts";
import type { Failure, Webhook } from "./records.ts";

const WAIT_MS = { first: 1000, longest: 300_000, longestAsked: 86_400_000 };

/** Up to half of each wait is taken off at random, so that what failed together is not all sent again together. */
export function failureAfter(runtime: Runtime, before: Failure | null, { itemId, message, waitMs }: Rejected): Failure {
  const at = runtime.now();
  const attempts = (before?.attempts ?? 0) + 1;
  const jitter = runtime.randomBytes(2).readUInt16BE() / 2 ** 17;
  const backOffMs = Math.ceil(Math.min(WAIT_MS.first * 2 ** (attempts - 1), WAIT_MS.longest) * (1 - jitter));
  const retryAt = at + Math.max(backOffMs, Math.min(waitMs, WAIT_MS.longestAsked));
  return { itemId, since: Math.min(before?.since ?? at, at), at, attempts, retryAt, message };
}

/** A failure that a wrong clock has dated in the future holds nothing up. */
export const waitOf = (failure: Failure | null, now: number): number =>
  failure && !isAhead(failure.at, now) ? Math.max(0, failure.retryAt - now) : 0;

/** The endpoint's own failure and those of its held players, the oldest first. */
export const failuresOf = ({ failure, held }: Webhook): Failure[] =>
  [...held, { failure }].flatMap((each) => each.failure ?? []).sort((a, b) => a.since - b.since);

/** A hash, since the URL may hold a credential. */
export const urlHashOf = ({ url }: Endpoint): string => hashedKey(url);

/** Whether the URL that the config now has for it has answered 410. */
export function isDisabled(runtime: Runtime, { name, goneUrl }: Webhook): boolean {
  const endpoint = endpointOf(runtime, name);
  return endpoint !== undefined && goneUrl === urlHashOf(endpoint);
}
