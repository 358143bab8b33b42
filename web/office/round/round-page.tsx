import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replay, ReplayStep, Round } from "../../../client/index.ts";
import { DrawnRound } from "../../drawn/drawn-round.tsx";
import { addressOf } from "../../page/address.ts";
import { Checks } from "../../page/checks.tsx";
import { saveJson } from "../../page/save.ts";
import { type Column, Facts, Sheet } from "../../page/sheet.tsx";
import { Stepper } from "../../page/stepper.tsx";
import { useAnswer, useAttempt } from "../../page/use-answer.ts";
import { GAME_NAMES } from "../../words/shell.ts";
import { SpeechContext } from "../../words/speech.ts";
import { Loading, Panel, Problem, speechIn, useStaff, utc } from "../desk.tsx";
import { Status } from "../listing.tsx";
import { Toggles } from "../toggles.tsx";
import { Timeline } from "./timeline.tsx";
import { VoidDialog } from "./void-dialog.tsx";

type StepWallet = ReplayStep["wallets"][number];

function change(wallet: StepWallet, pocket: keyof StepWallet["before"]): string {
  const { money } = speechIn(wallet.currency);
  const [before, after] = [wallet.before[pocket], wallet[pocket]];
  return before === after ? money(after) : `${money(before)} → ${money(after)}`;
}

const WALLET_COLUMNS: Column<StepWallet>[] = [
  { name: "Seat", cell: ({ seat }) => seat },
  {
    name: "Player",
    cell: ({ playerId }) => (
      <a class="said" href={addressOf("players", playerId)}>
        {playerId}
      </a>
    ),
  },
  { name: "Balance", figure: true, cell: (wallet) => change(wallet, "balance") },
  { name: "Meter", figure: true, cell: (wallet) => change(wallet, "meter") },
  { name: "In play", figure: true, cell: (wallet) => change(wallet, "inPlay") },
];

/** A step shows what a bystander saw. Once the round has ended, staff may also see what each player was holding. */
function withHoleCards(then: Round, now: Round): Round {
  if (then.game !== "holdem-bonus" || now.game !== "holdem-bonus" || then.status !== "playing") return then;
  const cardsAt = (number: number): (typeof now.seats)[number]["cards"] =>
    now.seats.find(({ seat }) => seat === number)?.cards ?? null;
  return now.endedAt ? { ...then, seats: then.seats.map((seat) => ({ ...seat, cards: cardsAt(seat.seat) })) } : then;
}

function Steps({
  replay,
  round,
  firstSeat,
}: {
  replay: Replay;
  round: Round;
  firstSeat: number | undefined;
}): JSX.Element {
  const [chosen, choose] = useState<number | null>(null);
  const seats = round.game === "holdem-bonus" ? round.seats.map((each) => each.seat) : [];
  const [seat = seats[0] ?? 1, setSeat] = useState(firstSeat);
  const at = chosen ?? replay.steps.length - 1;
  const step = replay.steps[at];
  return (
    <div class="replay-columns">
      <div class="panel stack">
        <Stepper at={at} count={replay.steps.length} onStep={choose} />
        <SpeechContext.Provider value={speechIn(round.currency)}>
          <DrawnRound round={withHoleCards(step?.round ?? round, round)} seat={seat} />
        </SpeechContext.Provider>
        {seats.length > 1 && (
          <div class="row">
            <Toggles options={seats} chosen={seat} onChoose={setSeat} prefix="Seat " />
          </div>
        )}
        <Sheet label="Wallets at this step" columns={WALLET_COLUMNS} rows={step?.wallets ?? []} />
      </div>
      <Panel title="Steps (UTC)">
        <Timeline replay={replay} at={at} onStep={choose} />
      </Panel>
    </div>
  );
}

function Particulars({ round }: { round: Round }): JSX.Element {
  const { commitment, serverSeed, clientSeeds } = round.fairness;
  const code = (text: string): JSX.Element => <code>{text}</code>;
  return (
    <Facts
      of={[
        ["Round", code(round.id)],
        ["Started", `${utc(round.startedAt)} UTC`],
        ["Rules", round.rulesVersion],
        ["Commitment", code(commitment)],
        ["Server seed", serverSeed ? code(serverSeed) : "Sealed until the round ends"],
        ["Client seeds", code(clientSeeds.map((seed) => seed || "(none)").join(", "))],
        ["Last hash", code(round.hash)],
      ]}
    />
  );
}

export function RoundPage({ id, firstSeat }: { id: string; firstSeat: number | undefined }): JSX.Element {
  const staff = useStaff();
  const { value: replay, error, reload } = useAnswer(() => staff.replay(id), [id]);
  const [voiding, setVoiding] = useState(false);
  const saving = useAttempt();
  const { round, verification } = replay ?? {};
  const save = async (): Promise<void> => saveJson(`${id}.json`, await staff.evidence(id));
  const finishVoid = (): void => {
    setVoiding(false);
    reload();
  };
  return (
    <>
      <div class="row heading">
        <h1>{round ? `${GAME_NAMES[round.game]} round` : "Round"}</h1>
        {round && <Status of={round.status} />}
        {verification && (
          <span class={`badge ${verification.ok ? "good" : "bad"}`}>
            {verification.ok ? "verified" : "verification failed"}
          </span>
        )}
        <span class="spacer" />
        {round && (
          <button type="button" class="button" onClick={round.endedAt ? () => saving.run(save) : reload}>
            {round.endedAt ? "Download evidence" : "Refresh"}
          </button>
        )}
        {round && round.status !== "voided" && round.status !== "cancelled" && (
          <button type="button" class="button danger" onClick={() => setVoiding(true)}>
            Void…
          </button>
        )}
      </div>
      {replay ? <Problem error={error ?? saving.error} /> : <Loading error={error} />}
      {replay && round && <Steps key={round.version} replay={replay} round={round} firstSeat={firstSeat} />}
      {verification && (
        <div class="columns">
          <Panel title="Verification">
            <Checks checks={verification.checks.map(({ name, ok, detail }) => ({ ok, text: `${name}: ${detail}` }))} />
          </Panel>
          {round && (
            <Panel title="Record">
              <Particulars round={round} />
            </Panel>
          )}
        </div>
      )}
      {voiding && round && <VoidDialog round={round} onVoided={finishVoid} onClose={() => setVoiding(false)} />}
    </>
  );
}
