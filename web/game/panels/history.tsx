import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Round } from "../../../client/index.ts";
import { DrawnRound } from "../../drawn/drawn-round.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { type Column, Facts, Sheet } from "../../page/sheet.tsx";
import { Stepper } from "../../page/stepper.tsx";
import { useAnswer, useList } from "../../page/use-answer.ts";
import { FELT } from "../../words/felt.ts";
import { HISTORY } from "../../words/history.ts";
import { GAME_NAMES, SHELL, STATUS_NAMES } from "../../words/shell.ts";
import { useSpeech } from "../../words/speech.ts";
import { Action } from "../action.tsx";
import { useSession } from "../session.ts";
import { Problem, Waiting } from "../waiting.tsx";
import { Fairness } from "./fairness.tsx";
import { framesOf, moneyOf } from "./frames.ts";

function Replay({ round }: { round: Round }): JSX.Element {
  const speech = useSpeech();
  const [at, setAt] = useState(0);
  const frames = framesOf(speech, round);
  const frame = frames[at];
  return (
    <section class="replay stack">
      <span class="badge">
        {speech.say(HISTORY.replay)} · {speech.time(round.startedAt)}
      </span>
      <Stepper at={at} count={frames.length} onStep={setAt} />
      <p role="status">{frame?.caption}</p>
      <DrawnRound round={frame?.round ?? round} />
    </section>
  );
}

function OneRound({ id, checkFirst }: { id: string; checkFirst: boolean }): JSX.Element {
  const { say } = useSpeech();
  const { player } = useSession();
  const { value, error } = useAnswer(() => player.round(id), [id]);
  if (!value) return <Waiting error={error} />;
  if (value.round.endedAt === null) return <p>{say(HISTORY.unfinished)}</p>;
  const parts = [<Replay key="replay" round={value.round} />, <Fairness key="fairness" round={value.round} />];
  return <>{checkFirst ? parts.toReversed() : parts}</>;
}

function RoundList({ onOpen }: { onOpen(id: string): void }): JSX.Element {
  const { say, money, time } = useSpeech();
  const { player } = useSession();
  const { items, error, more } = useList((cursor) => player.rounds({ cursor, limit: 20 }), []);
  if (!items) return <Waiting error={error} />;
  if (items.length === 0 && !more) return <p>{say(HISTORY.empty)}</p>;
  const columns: Column<Round>[] = [
    {
      name: say(HISTORY.time),
      cell: (round) => <Action look="link" label={time(round.startedAt)} onPress={() => onOpen(round.id)} />,
    },
    { name: say(HISTORY.game), cell: (round) => GAME_NAMES[round.game] },
    { name: say(FELT.staked), figure: true, cell: (round) => money(moneyOf(round).staked) },
    {
      name: say(FELT.paid),
      figure: true,
      cell: (round) => (round.status === "settled" ? money(moneyOf(round).paid ?? 0) : say(STATUS_NAMES[round.status])),
    },
  ];
  return (
    <>
      <Sheet label={say(HISTORY.all)} columns={columns} rows={items} />
      <Problem error={error} />
      {more && <Action label={say(SHELL.more)} onPress={more} />}
    </>
  );
}

export function History({ first, onClose }: { first: string | undefined; onClose(): void }): JSX.Element {
  const { say } = useSpeech();
  const { wallet } = useSession();
  const [id, setId] = useState(first);
  return (
    <Dialog key={id} title={say(SHELL.history)} size={id ? "wide" : undefined} onClose={onClose}>
      {id ? <OneRound id={id} checkFirst={id === first} /> : <RoundList onOpen={setId} />}
      {id && <Action label={say(HISTORY.all)} onPress={() => setId(undefined)} />}
      <Facts of={[[say(HISTORY.player), <code key="id">{wallet.playerId}</code>]]} />
    </Dialog>
  );
}
