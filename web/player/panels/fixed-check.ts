import type { PlayerClient, Round } from "../../../client/index.ts";
import { checkLink } from "../../../domain/audit/chain.ts";
import { agreesWith, fixedFor, type Shown } from "../../play/fixed.ts";

/** Holds a round and its evidence against what this browser kept before it revealed its seed. Null if it kept nothing. */
export async function checkFixed(player: PlayerClient, round: Round): Promise<{ ok: boolean } | null> {
  const fixed = fixedFor(round);
  if (!fixed) return null;
  if (!agreesWith(fixed, round as Shown)) return { ok: false };
  const { commits, round: summary } = await player.evidence(round.id);
  const upToClosing = commits.slice(0, commits.findIndex(({ hash }) => hash === fixed.hash) + 1);
  const isWhole = upToClosing.length > 0 && upToClosing.every((each, at) => !checkLink(commits[at - 1], each));
  return { ok: isWhole && agreesWith(fixed, summary as unknown as Shown) };
}
