import type { JSX } from "preact";
import type { PlayerClient, Round } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { Checks } from "../../page/checks.tsx";
import { Problem } from "../../page/problem.tsx";
import { saveJson } from "../../page/save.ts";
import { Facts } from "../../page/sheet.tsx";
import { useAttempt } from "../../page/use-answer.ts";
import { seedRecords } from "../../play/seeds.ts";
import { useI18n } from "../../words/i18n.ts";
import { checkRound } from "./check-round.ts";
import { LogCheck } from "./log-check.tsx";

export function Fairness({ player, round }: { player: PlayerClient; round: Round }): JSX.Element {
  const { say } = useI18n();

  const saving = useAttempt();
  const save = async (): Promise<void> => saveJson(`${round.id}.json`, await player.evidence(round.id));
  const findings = checkRound(round, seedRecords());
  const checks = (["commitment", "seed", "cards", "payout"] as const).flatMap((claim) => {
    const ok = findings[claim];
    return ok === undefined ? [] : [{ ok, text: say(`claim.${claim}`) }];
  });
  const { commitment, serverSeed, clientSeeds } = round.fairness;
  const values = [
    ["history.round", round.id],
    ["shell.commitment", commitment],
    ["fairness.serverSeed", serverSeed],
    ["fairness.clientSeeds", clientSeeds.join(",")],
  ] as const;
  return (
    <>
      <h2 class="subheading">{say("fairness.title")}</h2>
      <p class="muted">{say("fairness.intro")}</p>
      <Checks checks={checks} />
      <LogCheck player={player} round={round} />
      {findings.seed === undefined && <p class="muted">{say("fairness.noRecord")}</p>}
      <Facts of={values.map(([name, value]) => [say(name), <code key={value}>{value}</code>])} />
      <Action label={say("fairness.download")} onPress={() => saving.run(save)} />
      <Problem error={saving.error} />
    </>
  );
}
