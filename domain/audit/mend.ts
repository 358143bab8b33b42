// A restore can keep only a part of a transaction, and `after-restore` then mends the round. Its commits no longer pair
// off with those of its accounts, so only each account's totals are compared.
import { account, afterMove, entriesOf } from "../account/account.ts";
import type { Booked } from "../account/events.ts";
import { HOUSE_ID, houseAggregate, type Noted } from "../books/house.ts";
import { eventsOf, type Sha256 } from "../commit.ts";
import { isLive, isoTime } from "../round.ts";
import { type Event, RESTORER_ID, splitStreamName, streamName } from "../stream.ts";
import { checkHash, checkLink, placeOf } from "./chain.ts";
import { firstDifference, tell } from "./difference.ts";
import type { Mend, RoundRecord, ShownCommit } from "./evidence.ts";
import { checkLedger } from "./ledger.ts";
import { bookedPosition, heldFor, isOfRound, recordedPosition } from "./position.ts";
import type { Trace, Turn } from "./trace.ts";

/** The significant event that names what a restore cut: a round, or the command id of a transaction outside any. */
export const CUT_MENDED = "cut-mended";
export const HOUSE_STREAM = streamName(houseAggregate, HOUSE_ID);

/** Whether this is the house's record of a mend of the round. A player's copy does not say which of the staff made it. */
export const isMendNote = (commit: ShownCommit, roundId: string): boolean =>
  commit.stream === HOUSE_STREAM &&
  commit.actor === "staff" &&
  (commit.private === undefined || commit.private.actorId === RESTORER_ID) &&
  commit.events.some(
    (event: Event & Partial<Pick<Noted, "what" | "reference">>) =>
      event.type === "noted" && event.what === CUT_MENDED && event.reference === roundId,
  );

export function checkMendNotes(roundId: string, { notes }: Mend, sha256?: Sha256): string | null {
  for (const note of notes) {
    const fault = checkHash(note, sha256);
    if (fault) return fault;
    if (!isMendNote(note, roundId)) return `${placeOf(note)} is not after-restore's record of mending this round`;
  }
  return null;
}

export function tellMend({ notes }: Mend, { turns }: Trace): string {
  const ending = turns.findLast(({ before, after }) => before?.status !== after.status);
  const voided = notes.some(({ commandId }) => commandId === ending?.commit.commandId);
  const done = voided ? "voided the round and undid its stakes and payouts" : "let the round's result stand";
  const when = notes.map(({ at }) => isoTime(at)).join(" and ");
  return `a restore from a backup lost a part of this round's record. At ${when}, after-restore ${done}`;
}

const onlyPays = ({ before, after }: Turn): boolean =>
  before !== null && !isLive(before) && before.status === after.status;

/**
 * The commits that follow a lost one. Only a seat's payment can be lost before a commit that is kept, and staff make
 * it again, with another hash than the one that the next payment names.
 */
export function afterLostCommits({ turns }: Trace): ShownCommit[] {
  return turns.flatMap((turn, index) => {
    const previous = turns[index - 1];
    const remade = previous?.commit.actor === "staff" && onlyPays(previous) && onlyPays(turn);
    return remade && turn.commit.version === previous.commit.version + 1 && turn.commit.prev !== previous.commit.hash
      ? [turn.commit]
      : [];
  });
}

/**
 * What the log must vouch for besides the round's last commit: the mend itself and, where a lost commit breaks the
 * chain, those that settled or voided the round.
 */
export function commitsToProve({ notes }: Mend, trace: Trace): ShownCommit[] {
  const endings = trace.turns.filter((turn) => !isLive(turn.after) && !onlyPays(turn)).map(({ commit }) => commit);
  return [...notes, ...(afterLostCommits(trace).length > 0 ? endings : [])];
}

function checkAccountCommits(commits: readonly ShownCommit[], sha256?: Sha256): string | null {
  for (const [index, commit] of commits.entries()) {
    const last = commits[index - 1];
    if (last?.version === commit.version) return `${placeOf(commit)} is there twice`;
    const fault = last?.version === commit.version - 1 ? checkLink(last, commit, sha256) : checkHash(commit, sha256);
    if (fault) return fault;
  }
  return null;
}

/** Where the player's money in the round has got to, and what their own pockets have gained by it. */
function totalsOf(entries: readonly Booked[]): object {
  const played = entries.filter(({ entry }) => entry !== "platform-in" && entry !== "platform-out");
  const { balance, meter } = played.reduce(afterMove, { balance: 0, meter: 0, inPlay: 0 });
  return { ...bookedPosition(entries), gain: balance + meter };
}

/** Transactions that are whole are checked as in any round. Then each account's totals must be what the round gives. */
export function checkMendedLedger(
  { roundId, ledger }: RoundRecord,
  mend: Mend,
  trace: Trace,
  sha256?: Sha256,
): string | null {
  const whole = ledger.filter(({ commandId }) => !mend.notes.some((note) => note.commandId === commandId));
  const isCut = ({ commit }: Turn, stream: string): boolean =>
    !whole.some((other) => other.stream === stream && other.commandId === commit.commandId);
  const unpaired = checkLedger(trace.turns, whole, sha256, isCut);
  if (unpaired) return unpaired;

  const all = [...ledger, ...mend.ledger].sort((a, b) => a.version - b.version);
  const seated = trace.turns.flatMap(({ transfers }) => transfers.flatMap(({ playerId }) => playerId ?? []));
  for (const playerId of new Set([...seated, ...all.map(({ stream }) => splitStreamName(stream).id)])) {
    const stream = streamName(account, playerId);
    const commits = all.filter((commit) => commit.stream === stream);
    const fault = checkAccountCommits(commits, sha256);
    if (fault) return fault;
    const entries = commits.flatMap(entriesOf).filter((entry) => isOfRound(entry, roundId));
    if (entries.some(({ currency }) => currency !== trace.round?.currency))
      return `${stream} books this round in another currency`;
    const recorded = recordedPosition(trace, playerId);
    const events = commits.flatMap((commit) => eventsOf(account, commit));
    const due = { ...recorded, paid: recorded.paid - heldFor(events, roundId) };
    const difference = firstDifference(
      totalsOf(entries),
      { ...due, gain: due.paid - due.staked - due.inPlay },
      "total",
    );
    if (difference) return `in ${stream}, ${tell(difference, "the round gives")}`;
  }
  return null;
}
