import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PlayerClient, Round } from "../../../client/index.ts";
import { checkLink } from "../../../domain/audit/chain.ts";
import { checkInclusion, checkLogProof } from "../../../domain/log/proof.ts";
import { loadConfig } from "../../page/config.ts";
import { Loading } from "../../page/problem.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { endsSession } from "../../play/explain.ts";
import type { NameIn } from "../../words/catalogue.ts";
import { useI18n } from "../../words/i18n.ts";

const ASK_AGAIN_MS = 5000;
const TONES = { signed: "good", unsigned: "muted", pending: "muted", unavailable: "bad", failed: "problem" };

async function logKey(): Promise<string> {
  const answer = await fetch(`${(await loadConfig()).apiUrl}/v1/log/key`);
  if (!answer.ok) throw new Error(`The log's key answered ${answer.status}.`);
  return answer.text();
}

/** The proof is of the round's newest commit, which may be later than the one that was shown. */
async function checkLog(player: PlayerClient, shown: Round): Promise<NameIn<"logged">> {
  const { logProof, commits } = await player.evidence(shown.id);
  if (!logProof) return "pending";
  const isWhole = commits.every((commit, index) => checkLink(commits[index - 1], commit) === null);
  if (!isWhole || !commits.some(({ hash }) => hash === shown.hash)) return "failed";
  const hash = commits.at(-1)?.hash ?? "";
  if (!checkInclusion(logProof, hash).ok) return "failed";
  // Not every browser has Ed25519, and none has it on plain HTTP.
  const signed = await checkLogProof(logProof, hash, await logKey()).catch(() => null);
  return signed === null ? "unsigned" : signed.ok ? "signed" : "failed";
}

export function LogCheck({ player, round }: { player: PlayerClient; round: Round }): JSX.Element {
  const { say } = useI18n();
  const { value, error, reload } = useAnswer(() => checkLog(player, round), [round.id]);
  const verdict = error ? !endsSession(error) && "unavailable" : value;
  useEffect(() => {
    const mayChange = verdict === "pending" || verdict === "unavailable";
    const timer = mayChange ? setInterval(reload, ASK_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  }, [verdict]);
  return (
    <div class="log-check" aria-live="polite">
      {verdict ? <p class={TONES[verdict]}>{say(`logged.${verdict}`)}</p> : <Loading error={error} />}
    </div>
  );
}
