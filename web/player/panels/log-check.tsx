import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PlayerClient, Round } from "../../../client/index.ts";
import { checkLink } from "../../../domain/audit/chain.ts";
import { KEY_TYPES, parseKeys } from "../../../domain/log/checkpoint.ts";
import { cosigners } from "../../../domain/log/cosignature.ts";
import { checkInclusion, checkLogProof, parseProof } from "../../../domain/log/proof.ts";
import { loadConfig } from "../../page/config.ts";
import { Loading } from "../../page/problem.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { endsSession } from "../../play/explain.ts";
import type { NameIn } from "../../words/catalogue.ts";
import { useI18n } from "../../words/i18n.ts";

const ASK_AGAIN_MS = 5000;
/** A witness that is down is not waited for any longer. */
const ASKS_FOR_WITNESSES = 6;
const TONES = { signed: "good", unsigned: "muted", pending: "muted", unavailable: "bad", failed: "problem" };

interface Finding {
  verdict: NameIn<"logged">;
  /** The names of those whose cosignatures hold, and whether the casino has others. */
  witnesses?: { names: string[]; awaited: boolean };
}

async function keysOf(path: "key" | "witnesses"): Promise<string> {
  const answer = await fetch(`${(await loadConfig()).apiUrl}/v1/log/${path}`);
  if (!answer.ok) throw new Error(`The log's ${path} answered ${answer.status}.`);
  return answer.text();
}

async function witnessesOf(logProof: string): Promise<Finding["witnesses"]> {
  const keys = parseKeys(await keysOf("witnesses"), KEY_TYPES.witness) ?? [];
  const checkpoint = parseProof(logProof)?.checkpoint;
  const names = (checkpoint ? await cosigners(checkpoint, keys) : []).map(({ name }) => name);
  return { names, awaited: names.length < keys.length };
}

/** The proof is of the round's newest commit, which may be later than the one that was shown. */
async function checkLog(player: PlayerClient, shown: Round): Promise<Finding> {
  const { logProof, commits } = await player.evidence(shown.id);
  if (!logProof) return { verdict: "pending" };
  const isWhole = commits.every((commit, index) => checkLink(commits[index - 1], commit) === null);
  if (!isWhole || !commits.some(({ hash }) => hash === shown.hash)) return { verdict: "failed" };
  const hash = commits.at(-1)?.hash ?? "";
  if (!checkInclusion(logProof, hash).ok) return { verdict: "failed" };
  // Not every browser has Ed25519, and none has it on plain HTTP.
  const signed = await checkLogProof(logProof, hash, await keysOf("key")).catch(() => null);
  if (!signed?.ok) return { verdict: signed ? "failed" : "unsigned" };
  return { verdict: "signed", witnesses: await witnessesOf(logProof).catch(() => undefined) };
}

export function LogCheck({ player, round }: { player: PlayerClient; round: Round }): JSX.Element {
  const { say, language } = useI18n();
  const { value, error, reload } = useAnswer(() => checkLog(player, round), [round.id]);
  const verdict = error ? !endsSession(error) && "unavailable" : value?.verdict;
  const { names = [], awaited = false } = (!error && value?.witnesses) || {};
  const asks = useRef(0);
  useEffect(() => {
    const mayChange = verdict === "pending" || verdict === "unavailable";
    const askAgain = (): void => void ((mayChange || asks.current++ < ASKS_FOR_WITNESSES) && reload());
    const timer = mayChange || awaited ? setInterval(askAgain, ASK_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  }, [verdict, awaited]);
  return (
    <div class="log-check" aria-live="polite">
      {verdict ? <p class={TONES[verdict]}>{say(`logged.${verdict}`)}</p> : <Loading error={error} />}
      {names.length > 0 && (
        <p class="good user-text">{say("witnesses.signed", { names: new Intl.ListFormat(language).format(names) })}</p>
      )}
      {names.length === 0 && awaited && <p class="muted">{say("witnesses.none")}</p>}
    </div>
  );
}
