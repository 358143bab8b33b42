import { account } from "../../../domain/account/account.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import { loadStream } from "../../store/streams.ts";
import type { Runtime } from "../runtime.ts";

/** The platforms whose affairs a caller may see, sorted. Null is the whole deployment, transfer wallets too. */
export type Scope = readonly string[] | null;

/**
 * How a route keeps a casino's own staff to their casino. What is not theirs must look as if it did not exist.
 *
 * - `by-platform`: the router answers 404 unless the path's `{name}` is their platform.
 * - `by-player`: the router answers 404 unless the account of the path's `{playerId}` records their platform.
 * - `by-handler`: the handler cuts its answer to `caller.scope`.
 * - `same-for-all`: the answer says nothing of any casino.
 */
export type Scoping = "by-platform" | "by-player" | "by-handler" | "same-for-all";

export const NO_SUCH_PLATFORM = refuse("not-found", "There is no such platform.");
export const NO_SUCH_PLAYER = refuse(
  "not-found",
  "Your casino has no such player. A player's id is `<platform>:<user>`.",
);

/** What has no platform belongs to the deployment alone. */
export const inScope = (scope: Scope, platform: string | null | undefined): boolean =>
  scope === null || (typeof platform === "string" && scope.includes(platform));

/** Rules most players out without a read, since every casino's player has its name in front. */
export const mayBeInScope = (scope: Scope, playerId: string): boolean => inScope(scope, playerId.split(":", 1)[0]);

/** An id's prefix proves nothing, since a transfer wallet can be called `acme:anna`. */
async function playerInScope(runtime: Runtime, scope: Scope, playerId: string): Promise<boolean> {
  return scope === null || inScope(scope, (await loadStream(runtime.db, account, playerId)).state.platform);
}

/** For a list or a total that takes the filter `platform`. */
export function narrowScope(scope: Scope, platform: string | undefined): { scope: Scope } | Refusal {
  if (platform === undefined) return { scope };
  return inScope(scope, platform) ? { scope: [platform] } : NO_SUCH_PLATFORM;
}

/** The router's part of the scoping. */
export async function checkScope(
  runtime: Runtime,
  scoped: Scoping | undefined,
  scope: Scope,
  { name, playerId = "" }: { name?: string; playerId?: string },
): Promise<Refusal | null> {
  if (scoped === "by-platform" && !inScope(scope, name)) return NO_SUCH_PLATFORM;
  if (scoped === "by-player" && !(await playerInScope(runtime, scope, playerId))) return NO_SUCH_PLAYER;
  return null;
}
