import { isDeepStrictEqual } from "node:util";
import { type Account, account, walletOf } from "../../../domain/account/account.ts";
import type { AccountEvent } from "../../../domain/account/events.ts";
import type { Excluded, LimitSet, Suspension } from "../../../domain/account/protection/events.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import { isoTime } from "../../../domain/round.ts";
import type { Integrity } from "../../core/checks/integrity.ts";
import { executeAs, RESTORER } from "../../core/commands/execute.ts";
import { registerWallet } from "../../core/commands/registers.ts";
import type { Runtime } from "../../core/runtime.ts";
import { readCommits } from "../../store/streams.ts";

type Protection = Excluded | LimitSet | Suspension;

const isProtection = (event: AccountEvent): event is Protection =>
  ["excluded", "limit-set", "suspended", "reinstated"].includes(event.type);

/** Of two events with the same subject, the later one replaces the earlier. */
function subjectOf(event: Protection): string {
  if (event.type === "limit-set") return `${event.currency}/${event.setBy}/${event.kind}/${event.period}`;
  return event.type === "excluded" ? event.from : "suspension";
}

function latestBySubject(commits: readonly Commit[]): Map<string, { event: Protection; at: number }> {
  const changes = commits.flatMap((commit) =>
    eventsOf(account, commit)
      .filter(isProtection)
      .map((event) => ({ event, at: commit.at })),
  );
  return new Map(changes.map((change) => [subjectOf(change.event), change]));
}

/** The event as it follows from the account of today, with its own end or delay. Null if it would change nothing. */
function again(state: Account, event: Protection): Protection | null {
  if (event.type === "excluded") {
    const before = state.exclusions?.[event.from] ?? null;
    return before && (before.until ?? Infinity) >= (event.after.until ?? Infinity) ? null : { ...event, before };
  }
  if (event.type !== "limit-set") return Boolean(state.suspended) === (event.type === "suspended") ? null : event;
  const before = walletOf(state, event.currency).limits?.[`${event.setBy}/${event.kind}/${event.period}`] ?? {
    amount: null,
  };
  return isDeepStrictEqual(before, event.after) ? null : { ...event, before };
}

/**
 * Gives a player back the exclusions, limits and suspension in their lost commits, which are oldest first. A limit or a
 * suspension that has been decided anew since stays as it is, and an exclusion is never shortened. Returns how many.
 */
function bringBackProtection(runtime: Runtime, playerId: string, lost: readonly Commit[]): Promise<number> {
  const changes = latestBySubject(lost);
  const [first] = lost;
  if (!first || changes.size === 0) return Promise.resolve(0);
  return executeAs(runtime, RESTORER, async (unit) => {
    const stream = await unit.load(account, playerId);
    const since: Commit[] = [];
    for await (const commit of readCommits(runtime.db, stream.name, { newestFirst: true, pageSize: 50 })) {
      if (commit.at < first.at) break;
      since.unshift(commit);
    }
    const decided = latestBySubject(since);
    for (const [subject, { event, at }] of changes) {
      const overtaken = event.type !== "excluded" && (decided.get(subject)?.at ?? 0) > at;
      const next = overtaken ? null : again(stream.state, event);
      const reason = `Made at ${isoTime(at)}, and brought back after a restore. ${event.private?.reason ?? ""}`.trim();
      if (next) stream.append([{ ...next, private: { reason } }]);
    }
    for (const currency of Object.keys(stream.state.wallets))
      if (!(currency in stream.head.state.wallets)) unit.also(registerWallet(runtime.db, { playerId, currency }));
    return stream.added.length;
  });
}

export const integrity: Integrity = {
  repairs: ({ runtime, report }) => ({
    mustSurvive: (commit) => eventsOf(account, commit).some(isProtection),
    async bringBack(playerId, lost) {
      const restored = await bringBackProtection(runtime, playerId, lost);
      report.protectionRestored += restored;
    },
  }),
};
