import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Replay, ReplayStep } from "../../../client/index.ts";
import { narrate } from "../../../client/staff/timeline.ts";
import { useGames, type WebGames } from "../../play/game.ts";
import { i18nIn } from "../parts/format.ts";
import { exactTime } from "../parts/time.ts";

function story(games: WebGames, step: ReplayStep): string[] {
  const { game, currency } = step.round;
  return narrate(games.get(game), step, { money: i18nIn(currency).money, sees: () => true });
}

export const reasonOf = ({ events }: ReplayStep): string | undefined =>
  events.map(({ reason }) => reason).find((reason) => typeof reason === "string");

function Late({ command }: { command: Replay["lateCommands"][number] }): JSX.Element {
  const { playerId, action, street, receivedAt, deadline, lateMs } = command;
  return (
    <span class="bad user-text">
      Too late: <bdi>{playerId}</bdi> sent “{action}”{street && ` at the ${street}`} at {exactTime(receivedAt)}
      {deadline && lateMs !== null && `, ${lateMs / 1000} s after the deadline of ${exactTime(deadline)}`}.
    </span>
  );
}

interface Props {
  replay: Replay;
  at: number;
  onStep(at: number): void;
}

export function StepsList({ replay: { steps, lateCommands }, at, onStep }: Props): JSX.Element {
  const games = useGames();
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // `scrollIntoView` would move the page as well.
    const current = list.current?.children[at];
    if (list.current && current instanceof HTMLElement)
      list.current.scrollTop = current.offsetTop - list.current.clientHeight / 2;
  }, [at]);
  const lateAt = (step: ReplayStep): Replay["lateCommands"] =>
    lateCommands.filter(({ version }) => (version ?? steps.at(-1)?.version) === step.version);
  return (
    <ol ref={list} class="timeline">
      {steps.map((step, index) => (
        <li key={step.version}>
          <button type="button" aria-current={index === at ? "step" : undefined} onClick={() => onStep(index)}>
            <small class="muted">
              {exactTime(step.at)} · {step.actor.kind} {step.actor.kind === "staff" && step.actor.id}
            </small>
            {story(games, step).map((sentence) => (
              <span key={sentence}>{sentence}</span>
            ))}
            {reasonOf(step) && <q class="user-text">{reasonOf(step)}</q>}
            {lateAt(step).map((command) => (
              <Late key={command.receivedAt} command={command} />
            ))}
          </button>
        </li>
      ))}
    </ol>
  );
}
