import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { FreeRounds } from "../../client/index.ts";
import { Action } from "../page/action.tsx";
import { Dialog } from "../page/dialog.tsx";
import { useI18n } from "../words/i18n.ts";
import { useSession } from "./session.ts";
import type { FreePlay } from "./use-free-rounds.ts";
import "./free-rounds.css";

function Figures({ grant: { left, stake, won, held, expiresAt } }: { grant: FreeRounds }): JSX.Element {
  const { say, number, money, time } = useI18n();
  const figures = [
    [say("free.left"), number(left)],
    [say("free.stake"), money(stake)],
    [say(held ? "free.held" : "free.won"), money(won)],
    ...(expiresAt ? [[say("free.expires"), time(expiresAt)]] : []),
  ];
  return (
    <dl class="free-figures">
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Offers a game's free rounds, shows how they stand, and asks before the player's own money is staked again. */
export function FreeRoundsBar({ free, inRound }: { free: FreePlay; inRound: boolean }): JSX.Element | null {
  const { say, money } = useI18n();
  const { settling } = useSession();
  const { step, grant } = free;
  const [isLeaving, setLeaving] = useState(false);
  const [dismissed, setDismissed] = useState<string>();
  const isOver = step === "over";
  // The question opens over the game's buttons, so a tap that was meant for one of them must not answer it.
  useLayoutEffect(() => {
    if (isOver) settling.start();
  }, [isOver]);
  if (!grant || step === "none") return null;

  /** A second click on a dialog's button must not reach the game beneath it. */
  const closing = (choice: () => void) => (): void => {
    setLeaving(false);
    settling.start();
    choice();
  };
  const stay = closing(() => isOver && setDismissed(grant.id));
  return (
    <section class="free-bar" aria-label={say("free.title")}>
      <b>{say("free.title")}</b>
      <Figures grant={grant} />
      {free.chosen ? (
        <Action label={say(isOver ? "free.ownMoney" : "free.later")} onPress={!inRound && (() => setLeaving(true))} />
      ) : (
        <Action look="button primary" label={say("free.play")} onPress={free.play} />
      )}
      {step === "offered" && (
        <Dialog title={say("free.offer")} focusTitle onClose={closing(free.putOff)}>
          <Figures grant={grant} />
          <p>{say(grant.held ? "free.termsHeld" : "free.terms")}</p>
          <div class="row ends">
            <Action label={say("free.later")} onPress={closing(free.putOff)} />
            <Action look="button primary" label={say("free.play")} onPress={closing(free.play)} />
          </div>
        </Dialog>
      )}
      {(isLeaving || (isOver && dismissed !== grant.id)) && (
        <Dialog title={say(isOver ? "free.over" : "free.title")} size="docked" focusTitle onClose={stay}>
          <p>
            {isOver && `${say("free.total", { amount: money(grant.won) })} `}
            {say("free.warning")}
          </p>
          <div class="row ends">
            <Action label={say("free.notNow")} onPress={stay} />
            <Action
              look="button primary"
              label={say("free.ownMoney")}
              onPress={!settling.isOn() && closing(isOver ? free.leave : free.putOff)}
            />
          </div>
        </Dialog>
      )}
    </section>
  );
}
