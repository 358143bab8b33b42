import type { JSX } from "preact";
import type { Round } from "../../../client/index.ts";
import { Checks } from "../../page/checks.tsx";
import { Facts } from "../../page/sheet.tsx";
import { CLAIMS, FAIRNESS, HISTORY } from "../../words/history.ts";
import { SHELL } from "../../words/shell.ts";
import { useSpeech } from "../../words/speech.ts";
import { seedRecords } from "../seed-book.ts";
import { checkRound } from "./check-round.ts";

export function Fairness({ round }: { round: Round }): JSX.Element {
  const { say } = useSpeech();
  const findings = checkRound(round, seedRecords());
  const checks = (["commitment", "seed", "cards", "payout"] as const).flatMap((claim) => {
    const ok = findings[claim];
    return ok === undefined ? [] : [{ ok, text: say(CLAIMS[claim]) }];
  });
  const { commitment, serverSeed, clientSeeds } = round.fairness;
  const values = [
    [HISTORY.round, round.id],
    [SHELL.commitment, commitment],
    [FAIRNESS.serverSeed, serverSeed],
    [FAIRNESS.clientSeeds, clientSeeds.join(",")],
  ] as const;
  return (
    <>
      <h3>{say(FAIRNESS.title)}</h3>
      <p class="muted">{say(FAIRNESS.intro)}</p>
      <Checks checks={checks} />
      {findings.seed === undefined && <p class="muted">{say(FAIRNESS.noRecord)}</p>}
      <Facts of={values.map(([name, value]) => [say(name), <code key={value}>{value}</code>])} />
    </>
  );
}
