import { account } from "../../../domain/account/account.ts";
import { checkHash, placeOf } from "../../../domain/audit/chain.ts";
import type { Trace } from "../../../domain/audit/trace.ts";
import { verifyRecord } from "../../../domain/audit/verify.ts";
import type { RegisteredGame } from "../../../domain/games/games.ts";
import { isLive } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { collect } from "../../store/database.ts";
import { inspectCommit, presenceOf } from "../../store/inspection.ts";
import { nativeSha256 } from "../../store/sha256.ts";
import { putTask } from "../commands/agenda.ts";
import { withLedger } from "../stored-round.ts";
import type { StreamCheck } from "./stream-check.ts";

/** A seat that is owed money must be on the timekeeper's agenda, unless it has been paid since the round was read. */
async function checkDues(
  { db, stream, head }: StreamCheck,
  game: RegisteredGame,
  { round }: Trace,
): Promise<string | null> {
  for (const { seat, playerId } of round ? game.dues(round) : []) {
    if (!round?.endedAt || playerId === null) continue;
    const presence = await presenceOf(
      db,
      putTask(db, { kind: "due", at: round.endedAt, roundId: round.id, seat, playerId }),
    );
    if (presence !== "there" && !(await inspectCommit(db, stream, head + 1))) {
      return `${stream} owes seat ${seat} money, and the task to pay it is ${presence}`;
    }
  }
  return null;
}

/** Verifies a round as its evidence would be. A live one's seed stays encrypted, so its cards wait for a later run. */
export async function checkRound(check: StreamCheck, game: RegisteredGame, roundId: string): Promise<void> {
  const items = await collect(check.items());
  const commits = items.map(({ commit }) => commit);
  check.commits = commits.length;
  check.head = commits.at(-1)?.version ?? 0;
  const { record, trace } = await withLedger((...place) => check.linkedCommit(...place), game, roundId, commits);
  // A mended round has lost commits. Each of the rest must be whole, and its accounts check the sum of its money.
  const mended = check.mended.has(roundId);
  if (mended) for (const commit of commits) check.report(checkHash(commit));
  for (const { name, ok, detail } of verifyRecord(game, record, trace, undefined, nativeSha256)) {
    if (!ok && !(mended && (name === "chain" || name === "ledger")))
      check.report(`round ${roundId} fails its ${name} check: ${detail}`);
  }
  for (const [index, item] of items.entries()) {
    const { commit, cached } = item;
    const links = mended ? [] : Object.entries(commit.private.links ?? {});
    // The ledger check has been through the accounts.
    await check.followLinks(
      commit,
      links.filter(([stream]) => splitStreamName(stream).kind !== account.kind),
    );
    const after = trace.turns[index]?.after;
    if (after && !isLive(after)) check.checkIndexed(item);
    if (cached) check.report(`${placeOf(commit)} has a stored state, which rounds never have`);
  }
  if (!trace.broken) check.report(await checkDues(check, game, trace));
}
