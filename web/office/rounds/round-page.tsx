import type { JSX } from "preact";
import type { Replay, Round } from "../../../client/index.ts";
import { Checks } from "../../page/checks.tsx";
import { Facts, Sheet } from "../../page/sheet.tsx";
import { useGames } from "../../play/game.ts";
import { OwedNotice } from "../casinos/owed.tsx";
import { TRANSACTION_COLUMNS } from "../casinos/transactions.tsx";
import { Status, Typed } from "../parts/cells.tsx";
import { PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { ForPlayers } from "./for-players.tsx";
import { ReplayView } from "./replay.tsx";
import { reasonOf } from "./steps-list.tsx";
import { OfferVoid } from "./void-dialog.tsx";
import "./round-page.css";

function RoundFacts({ round }: { round: Round }): JSX.Element {
  const { commitment, serverSeed, clientSeeds } = round.fairness;
  const code = (text: string): JSX.Element => <code>{text}</code>;
  return (
    <Facts
      of={[
        ["Round", code(round.id)],
        ["Started", zonedTime(round.startedAt)],
        ["Rules", round.rulesVersion],
        ["Commitment", code(commitment)],
        ["Server seed", serverSeed ? code(serverSeed) : "Sealed until the round ends"],
        ["Client seeds", code(clientSeeds.map((seed) => seed || "(none)").join(", "))],
        ["Last hash", code(round.hash)],
      ]}
    />
  );
}

function VoidNotice({ replay }: { replay: Replay }): JSX.Element | null {
  const step = replay.steps.find(({ round }) => round.status === "voided");
  if (!step) return null;
  const reason = reasonOf(step);
  return (
    <div class="notice bad">
      <p>
        <b>Voided</b> by <Typed text={step.actor.id ?? `the ${step.actor.kind}`} /> at {zonedTime(step.at)}
        {reason && ": "}
        <Typed text={reason} />
      </p>
    </div>
  );
}

const COLUMNS = TRANSACTION_COLUMNS.filter(({ name }) => name !== "Round");

/** Read again whenever the replay shows a change. A round with transfer wallets alone has none. */
function Transactions({ round }: { round: Round }): JSX.Element | null {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.roundTransactions(round.id), [round.id, round.hash, round.owed?.length]);
  if (!answer.error && !answer.value?.items.length) return null;
  return (
    <Panel title="Casino transactions">
      <Shown of={answer}>
        {({ items }) => <Sheet label="The round’s transactions" columns={COLUMNS} rows={items} />}
      </Shown>
    </Panel>
  );
}

export function RoundPage({ id, firstSeat }: { id: string; firstSeat: number }): JSX.Element {
  const { staff } = useStaff();
  const games = useGames();
  const whileLive = ({ round }: Replay): number | undefined =>
    round && (!round.endedAt || round.owed) ? LIVE_MS : undefined;
  const answer = useFresh(() => staff.replay(id), [id], whileLive);
  const { round, verification } = answer.value ?? {};
  return (
    <>
      <PageHeading
        title={round ? `${games.nameOf(round.game)} round` : "Round"}
        actions={round && <OfferVoid round={round} />}
      >
        {round && <Status of={round.status} />}
        {round?.owed && <Status of="money owed" />}
        {verification && <Status of={verification.ok ? "verified" : "verification failed"} />}
      </PageHeading>
      <Shown of={answer}>
        {(replay) => (
          <>
            <VoidNotice replay={replay} />
            <OwedNotice owed={round?.owed} />
            {round && <ReplayView replay={replay} round={round} firstSeat={firstSeat} />}
            {round && <Transactions round={round} />}
            {round && <ForPlayers replay={replay} round={round} />}
            <div class="columns">
              <Panel title="Verification">
                <Checks
                  checks={replay.verification.checks.map(({ name, ok, detail }) => ({
                    ok,
                    text: `${name}: ${detail}`,
                  }))}
                />
              </Panel>
              {round && (
                <Panel title="Record">
                  <RoundFacts round={round} />
                </Panel>
              )}
            </div>
          </>
        )}
      </Shown>
    </>
  );
}
