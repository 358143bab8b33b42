import { account, fundsAfter, fundsOf, walletOf } from "../../../domain/account/account.ts";
import type { AccountEvent, Booked } from "../../../domain/account/events.ts";
import { endsFreeRound, wonBy } from "../../../domain/account/free-rounds/grant.ts";
import { termOf } from "../../../domain/account/terms.ts";
import { placeOf } from "../../../domain/audit/chain.ts";
import { firstDifference, tell } from "../../../domain/audit/difference.ts";
import { addTerms, houseGain } from "../../../domain/audit/equation.ts";
import { bookedPosition, heldFor, isOfRound, recordedPosition } from "../../../domain/audit/position.ts";
import { type Trace, traceRound } from "../../../domain/audit/trace.ts";
import { type Commit, eventsOf } from "../../../domain/commit.ts";
import type { Currency } from "../../../domain/money.ts";
import { registerWallet } from "../commands/registers.ts";
import { roundCommits } from "../stored-round.ts";
import type { Integrity } from "./integrity.ts";
import { readRoundStarts } from "./read-ahead.ts";
import type { StreamCheck } from "./stream-check.ts";

function readableEvents(commit: Commit): AccountEvent[] {
  try {
    return eventsOf(account, commit);
  } catch {
    // The replay has reported it.
    return [];
  }
}

/** An adjustment may name a round, but it is not that round's doing. */
function roundBehind(event: AccountEvent): string[] {
  const inRound =
    event.type === "admitted" || endsFreeRound(event) || (event.type === "booked" && event.entry !== "adjustment");
  return inRound && event.roundId !== undefined ? [event.roundId] : [];
}

/** The house's result is taken from the round's events, not the account's, so the equation compares two records. */
async function matchRound(
  check: StreamCheck,
  commit: Commit,
  roundId: string,
  traces: Map<string, Trace>,
): Promise<void> {
  const game = check.games.find(roundId);
  const turnIn = (trace?: Trace): Trace["turns"][number] | undefined =>
    trace?.turns.find((turn) => turn.commit.commandId === commit.commandId);
  if (game && !turnIn(traces.get(roundId))) {
    traces.set(roundId, traceRound(game, await roundCommits(check.db, game, roundId)));
  }
  const trace = traces.get(roundId);
  const turn = turnIn(trace);
  if (turn?.commit.private?.links?.[commit.stream] === commit.version) {
    const house = turn.transfers.reduce((sum, { command }) => sum + houseGain(command), 0);
    addTerms(check.equations, turn.after.currency, { house });
  } else if (!trace?.broken) {
    const fate = trace?.round ? "lacks the commit" : "is missing, and with it the commit";
    if (game) check.cutRounds.add(roundId);
    check.report(`round ${roundId} ${fate} that was written with ${placeOf(commit)}`);
  }
}

/** A mended round's commits no longer pair off with the account's, so the sums of the two are compared. */
async function matchMendedRound(
  check: StreamCheck,
  playerId: string,
  roundId: string,
  events: AccountEvent[],
): Promise<void> {
  const entries = events.filter((event) => event.type === "booked").filter((entry) => isOfRound(entry, roundId));
  const game = check.games.of(roundId);
  const recorded = recordedPosition(traceRound(game, await roundCommits(check.db, game, roundId)), playerId);
  const { currency } = entries[0] ?? events.find(endsFreeRound) ?? {};
  if (currency) addTerms(check.equations, currency, { house: recorded.staked - recorded.paid });
  const booked = bookedPosition(entries);
  const difference = firstDifference({ ...booked, paid: booked.paid + heldFor(events, roundId) }, recorded);
  if (!difference) return;
  check.cutRounds.add(roundId);
  check.report(`for the mended round ${roundId}, ${check.stream}'s ${tell(difference, "the round gives")}`);
}

/** Adds to the equation what an entry moves outside any round. */
function countTransfer({ equations }: StreamCheck, entry: Booked): void {
  const { figure, amount = 0 } = termOf(entry) ?? {};
  if (figure === "deposits" || figure === "withdrawals" || figure === "platformIn" || figure === "platformOut")
    addTerms(equations, entry.currency, { [figure]: amount });
  const isRelease = figure === "freePaid" && entry.roundId === undefined;
  if (figure === "adjustments" || isRelease) addTerms(equations, entry.currency, { house: -amount });
}

/** Checks an account, and adds its wallets to the equation as they stood at the last commit read. */
export async function checkAccount(
  check: StreamCheck,
  playerId: string,
  features: readonly Integrity[],
): Promise<void> {
  const traces = new Map<string, Trace>();
  const latest = new Map<Currency, Booked>();
  const mended = new Map<string, AccountEvent[]>();
  let eventsIn = new Map<Commit, AccountEvent[]>();
  async function readRoundsOf(commits: Commit[]): Promise<void> {
    eventsIn = new Map(commits.map((commit) => [commit, readableEvents(commit)]));
    traces.clear();
    const events = [...eventsIn.values()].flat();
    const [starts] = await Promise.all([
      readRoundStarts(check, events.flatMap(roundBehind)),
      ...features.map((feature) => feature.readAheadInAccount?.(check, events)),
    ]);
    for (const [roundId, start] of starts) traces.set(roundId, traceRound(check.games.of(roundId), start));
  }
  for await (const { commit, state } of check.replay(account, readRoundsOf)) {
    const events = eventsIn.get(commit) ?? [];
    const entries = events.filter((event) => event.type === "booked");
    for (const roundId of new Set(events.flatMap(roundBehind))) {
      if (!check.mended.has(roundId)) await matchRound(check, commit, roundId, traces);
      else mended.set(roundId, [...(mended.get(roundId) ?? []), ...events]);
    }
    // The house keeps what a grant holds, until the grant's end books it.
    for (const end of events.filter(endsFreeRound))
      if (end.held) addTerms(check.equations, end.currency, { house: wonBy(end) });
    for (const entry of entries) {
      countTransfer(check, entry);
      latest.set(entry.currency, entry);
    }
    for (const feature of features) await feature.checkAccountCommit?.(check, commit, events);
    const last = entries.at(-1);
    const difference = last && state && firstDifference(fundsAfter(last), fundsOf(walletOf(state, last.currency)));
    if (difference) check.report(`after ${placeOf(commit)}, the ledger's ${tell(difference, "the entries add up to")}`);
  }
  // A part of the account may have only some of a mended round's entries.
  for (const [roundId, events] of check.isPartial ? [] : mended)
    await matchMendedRound(check, playerId, roundId, events);
  for (const [currency, entry] of latest) {
    const { balance, meter, inPlay } = fundsAfter(entry);
    addTerms(check.equations, currency, { balances: balance, meters: meter, inPlay });
    const put = registerWallet(check.db, { playerId, currency });
    await check.expect(put, `the register entry of the ${currency} wallet of ${check.stream}`);
  }
}
