import { statementPostings } from "../../../../domain/books/platform-statement.ts";
import { addTotals, NOTHING, type Totals } from "../../../../domain/books/totals.ts";
import { dayOf } from "../../../../domain/calendar.ts";
import type { Commit } from "../../../../domain/commit.ts";
import { present } from "../../../../domain/invariant.ts";
import type { Round } from "../../../../domain/round.ts";
import type { Store } from "../../../core/runtime.ts";
import { readLoggedCommits, Unreadable } from "../../../store/find-commits.ts";
import { type Entry, skippingDamagedCommits } from "../../log/index.ts";
import { splitIntoSubtotals } from "../subtotals.ts";
import { postingsOf } from "./postings.ts";

/** What an entry adds to the books. */
export interface Posting {
  entry: Entry;
  /** Whether the table still has the commit that was logged. */
  stored: boolean;
  /** Undefined if it is gone, or its stream is damaged. Then it adds nothing. */
  commit: Commit | undefined;
  /** For a round's commit: the round as that left it. */
  round?: Round | undefined;
  /** Why there is no `commit`. */
  skipped?: Unreadable;
  subtotals: Map<string, Totals>;
}

export async function postingsFor(
  { db, games }: Store,
  entries: readonly Entry[],
  timeZone: string,
): Promise<Posting[]> {
  const commits = await readLoggedCommits(db, entries);
  const there = commits.filter((commit): commit is Commit => !(commit instanceof Unreadable));
  const totals = await skippingDamagedCommits({ db, games }, there, (some) =>
    postingsOf({ db, games }, some, timeZone),
  );
  const totalsOf = new Map(there.map((commit, index) => [commit, totals[index]]));
  return entries.map((entry, index) => {
    const nothing = { entry, commit: undefined, subtotals: new Map() };
    const commit = present(commits[index], "the entry's commit");
    if (commit instanceof Unreadable) return { ...nothing, stored: false, skipped: commit };
    const added = present(totalsOf.get(commit), "the commit's totals");
    if (added instanceof Unreadable) return { ...nothing, stored: true, skipped: added };
    const subtotals = splitIntoSubtotals(dayOf(commit.at, timeZone), added.totals, statementPostings(commit));
    return { entry, stored: true, commit, round: added.round, subtotals };
  });
}

/** Adds the postings to `subtotals`, leaving out any part for which `counts` is false. */
export function addUp(
  subtotals: Map<string, Totals>,
  postings: readonly Posting[],
  counts: (subtotal: string, index: number) => boolean = () => true,
): Map<string, Totals> {
  const parts = new Map<string, Totals[]>();
  for (const { entry, subtotals: added } of postings) {
    for (const [name, totals] of added) {
      if (counts(name, entry.index)) parts.get(name)?.push(totals) ?? parts.set(name, [totals]);
    }
  }
  for (const [name, all] of parts) subtotals.set(name, addTotals([subtotals.get(name) ?? NOTHING, ...all]));
  return subtotals;
}
