import type { JSX } from "preact";
import type { PlayerClient, Round } from "../../../client/index.ts";
import { commitmentOf, shuffle } from "../../../domain/fairness/shuffle.ts";
import { Checks } from "../../page/checks.tsx";
import { Problem } from "../../page/problem.tsx";
import { saveJson } from "../../page/save.ts";
import { Facts } from "../../page/sheet.tsx";
import { Task } from "../../page/task.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { useGames, type WebGame } from "../../play/game.ts";
import { type SeedRecord, seedRecords } from "../../play/seeds.ts";
import type { NameIn } from "../../words/catalogue.ts";
import { useI18n } from "../../words/i18n.ts";
import { checkFixed } from "./fixed-check.ts";
import { LogCheck } from "./log-check.tsx";

export function Fairness({ player, round }: { player: PlayerClient; round: Round }): JSX.Element {
  const { say } = useI18n();
  const save = async (): Promise<void> => saveJson(`${round.id}.json`, await player.evidence(round.id));
  const game = useGames().get(round.game);
  const findings = checkRound(game, round, seedRecords());
  const checks = (["commitment", "seed", "cards", "payout"] as const).flatMap((claim) => {
    const ok = findings[claim];
    if (ok && claim === "seed" && !game.check) return [{ ok, text: say("fairness.seedRecorded") }];
    return ok === undefined ? [] : [{ ok, text: say(`${ok ? "claim" : "refuted"}.${claim}`) }];
  });
  const fixed = useAnswer(() => checkFixed(player, round), [round.id]);
  if (fixed.value) checks.push({ ...fixed.value, text: say(fixed.value.ok ? "fairness.fixed" : "fairness.changed") });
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
      <p class="muted">{say(game.check ? "fairness.intro" : "fairness.seedsOnly")}</p>
      <Problem error={checks.some(({ ok }) => !ok) && say("fairness.failed")} />
      <Checks checks={checks} />
      <Problem error={fixed.error} />
      <LogCheck player={player} round={round} />
      {findings.seed === undefined && <p class="muted">{say("fairness.noRecord")}</p>}
      <Facts of={values.map(([name, value]) => [say(name), <code key={value}>{value}</code>])} />
      <Task label={say("fairness.download")} run={save} />
    </>
  );
}

/** A claim is left out where the round gives nothing to check it by. */
type Findings = Partial<Record<NameIn<"claim">, boolean>>;

/** Shuffles, deals and pays a finished round again, taking nothing from the server but its seeds and the choices made. */
function checkRound(game: WebGame, round: Round, records: readonly SeedRecord[]): Findings {
  const { commitment, clientSeeds, serverSeed } = round.fairness;
  if (!serverSeed || !/^[0-9a-f]{64}$/.test(serverSeed)) return { commitment: false };
  const ownSeed = clientSeeds[game.seatsOf(round).findIndex(({ you }) => you)];
  // Either half finds the record, so that a server which changed the other half is caught.
  const record =
    ownSeed === undefined
      ? undefined
      : (records.find(({ seed }) => seed === ownSeed) ?? records.find((each) => each.commitment === commitment));
  const neverRevealed = ownSeed === "" && round.status !== "settled";
  return {
    commitment: commitmentOf(serverSeed) === commitment,
    ...(record && !neverRevealed && { seed: record.seed === ownSeed && record.commitment === commitment }),
    ...game.check?.(round, shuffle(serverSeed, clientSeeds)),
  };
}
