import * as z from "zod";
import type { Sha256 } from "../commit.ts";
import { commitmentOf } from "../fairness/shuffle.ts";
import type { ProvableGame } from "../games/game.ts";
import { isLive, type Round } from "../round.ts";
import { streamName } from "../stream.ts";
import { checkHash, checkLink, placeOf } from "./chain.ts";
import type { RoundRecord, ShownCommit } from "./evidence.ts";
import { checkLedger } from "./ledger.ts";
import { afterLostCommits, checkMendedLedger, checkMendNotes, tellMend } from "./mend.ts";
import { type Departure, playAgain } from "./play-again.ts";
import type { Trace, Turn } from "./trace.ts";

const checkView = z.object({ name: z.string(), ok: z.boolean(), detail: z.string() });
export type Check = z.infer<typeof checkView>;

export const verificationView = z.object({ ok: z.boolean(), checks: z.array(checkView) }).meta({ id: "Verification" });
export type Verification = z.infer<typeof verificationView>;

export const verdictOf = (checks: Check[]): Verification => ({ ok: checks.every(({ ok }) => ok), checks });

/** `findFault` returns what is wrong, or null. A record so odd that it throws has failed as well. */
export function check(name: string, passed: string, findFault: () => string | null): Check {
  try {
    const fault = findFault();
    return { name, ok: fault === null, detail: fault ?? passed };
  } catch (error) {
    return { name, ok: false, detail: `it cannot be checked: ${(error as Error).message}` };
  }
}

function checkChain(stream: string, { commits }: RoundRecord, loose: ShownCommit[], sha256?: Sha256): string | null {
  for (const [index, commit] of commits.entries()) {
    if (commit.stream !== stream) return `${placeOf(commit)} does not belong to ${stream}`;
    const fault = loose.includes(commit) ? checkHash(commit, sha256) : checkLink(commits[index - 1], commit, sha256);
    if (fault) return fault;
  }
  return null;
}

function checkPlay(game: ProvableGame, turns: readonly Turn[], round: Round, serverSeed: string): Check[] {
  const missing = game.missingRules?.(round);
  if (missing) return [{ name: "package", ok: true, detail: `the play is not checked, since that needs ${missing}` }];
  const departures = playAgain(game, turns, serverSeed);
  const first = (kind: Departure["kind"]) => (): string | null => {
    const departure = departures.find((each) => each.kind === kind);
    if (!departure) return null;
    // The detail may quote cards that are still hidden.
    const detail = isLive(round) ? "the record is not what the seeds and the rules give" : departure.detail;
    return `at version ${departure.version}, ${detail}`;
  };
  const checks = [
    check("cards", "every card is the one that the seeds put there", first("cards")),
    check("decisions", `every step follows the rules ${round.rulesVersion}`, first("decisions")),
    check("payouts", "every result and payout is what those rules give", first("payouts")),
  ];
  // A commit is compared only as far as its first departure, so after one the other two have not been shown.
  return departures.length > 0 ? checks.filter(({ ok }) => !ok) : checks;
}

/**
 * Plays a round again from its record. A live round has revealed no seed: pass `decryptedSeed`, or its cards and decisions
 * are not checked. A caller with a native SHA-256 can hand it in.
 */
export function verifyRecord(
  game: ProvableGame,
  record: RoundRecord,
  trace: Trace,
  decryptedSeed?: string,
  sha256?: Sha256,
): Check[] {
  const { turns, round, broken } = trace;
  const stream = streamName(game.round, record.roundId);
  const { mend } = record;
  const loose = mend ? afterLostCommits(trace) : [];
  const but = loose.length > 0 ? ", except after a seat's payment that was made again" : "";
  const checks = [
    check("chain", `every commit matches its hash and the one before${but}`, () =>
      checkChain(stream, record, loose, sha256),
    ),
  ];
  if (broken || round?.id !== record.roundId) {
    return [...checks, { name: "events", ok: false, detail: broken ?? `the events are not those of ${stream}` }];
  }
  const serverSeed = round.serverSeed ?? decryptedSeed;
  if (serverSeed !== undefined) {
    const { commitment } = round.seed;
    checks.push(
      check("commitment", "the server seed is the one that was committed to", () =>
        commitmentOf(serverSeed) === commitment
          ? null
          : `the server seed's SHA-256 is not the commitment ${commitment}`,
      ),
      ...checkPlay(game, turns, round, serverSeed),
    );
  }
  if (mend) {
    return [
      ...checks,
      check("mended", tellMend(mend, trace), () => checkMendNotes(record.roundId, mend, sha256)),
      check("ledger", "the ledger entries, with the mend's, add up to the stakes and payouts", () =>
        checkMendedLedger(record, mend, trace, sha256),
      ),
    ];
  }
  const ledger = check("ledger", "the ledger entries match the stakes and payouts", () =>
    checkLedger(turns, record.ledger, sha256),
  );
  return [...checks, ledger];
}

/**
 * A round's record shows what our books paid. Whether a casino's wallet has followed them is no part of it, so a
 * caller that has reason to doubt that gives its `reservation`, and the check then claims no payment.
 */
export function checkPaid(game: ProvableGame, round: Round, reservation?: string): Check {
  const booked = "every seat's money is booked";
  const [name, passed] = reservation ? ["booking", `${booked}, but ${reservation}`] : ["payment", booked];
  return check(name, passed, () => {
    const [due] = game.dues(round);
    return due ? `seat ${due.seat} has not been paid what the round owes it` : null;
  });
}
