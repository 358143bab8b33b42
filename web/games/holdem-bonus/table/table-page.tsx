import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { TableScene } from "../../../../client/index.ts";
import { holdemRules } from "../../../../domain/games/holdem-bonus/rules.ts";
import { Action } from "../../../page/action.tsx";
import { Dialog } from "../../../page/dialog.tsx";
import { Loading } from "../../../page/problem.tsx";
import { barrierTo } from "../../../play/barrier.ts";
import { ControlButton, useKeys } from "../../../play/control.tsx";
import { DeckLine } from "../../../play/deck-line.tsx";
import { DraggableChip } from "../../../play/draggable-chip.tsx";
import { useOffer, useSession } from "../../../play/session.ts";
import { Stage } from "../../../play/stage.tsx";
import { useHint } from "../../../play/use-hint.ts";
import { duration } from "../../../words/duration.ts";
import { useI18n } from "../../../words/i18n.ts";
import { Felt } from "../felt/felt.tsx";
import { Placard } from "../felt/printed.tsx";
import { limitsWithin, MOST_ANTES } from "./cap.ts";
import { Clock } from "./clock.tsx";
import { controlsOf, type TableControls } from "./controls.ts";
import { clockOf, hintFor, isSeated, newsOf, ownSeat, promptFor } from "./prompt.ts";
import { SpotControls } from "./spot-controls.tsx";
import { type TablePlay, useTable } from "./use-table.ts";
import "./table-page.css";

function Rack({ controls }: { controls: TableControls }): JSX.Element {
  const { say } = useI18n();
  const drop = (bet: string, value: number): void => {
    const { onPress } = controls.addChip(bet === "bonus" ? bet : "ante", value);
    if (onPress) onPress();
  };
  return (
    <fieldset class="rack" aria-label={say("holdem.chips")} data-closed={!controls.open}>
      {controls.rack.map(({ value, label, chosen, onPress }) => (
        <DraggableChip
          key={value}
          value={value}
          label={label}
          chosen={chosen}
          onPress={onPress}
          onDrop={(bet) => drop(bet, value)}
        />
      ))}
    </fieldset>
  );
}

function Buttons({ controls: { staking, back, main } }: { controls: TableControls }): JSX.Element {
  return (
    <div class="actions" data-alone={!back}>
      <div class="staking">
        {staking.map((control) => (
          <ControlButton key={control.meaning} control={control} look={`button ${control.meaning}`} />
        ))}
      </div>
      {back && <ControlButton control={back} />}
      <ControlButton control={main} look="button primary" />
    </div>
  );
}

function LeaveDialog({ onLeave, onStay }: { onLeave: TableControls["leave"]; onStay(): void }): JSX.Element {
  const { say } = useI18n();
  return (
    <Dialog title={say("holdem.leave")} onClose={onStay}>
      <p>{say("holdem.note.leaving")}</p>
      <div class="row">
        <Action label={say("holdem.stay")} onPress={onStay} />
        <Action look="button danger" label={say("holdem.leave")} onPress={onLeave} />
      </div>
    </Dialog>
  );
}

function AtTable({ state, play }: { state: TableScene; play: TablePlay }): JSX.Element {
  const i18n = useI18n();
  const { say, money, time, language } = i18n;
  const session = useSession();
  const { table, round, lastRound } = state;
  const { shown } = play;
  const offer = useOffer("holdem-bonus").ruleSets.find(({ rules }) => rules === table.rules);
  const seat = ownSeat(round);
  const seated = isSeated(table);
  const shared = table.rules === "multiplayer";
  const hint = useHint(round?.id, round?.actions.includes("bet") ? round.street : null);
  const controls = controlsOf({ state, play, hint, session, i18n });
  const { staking, back, main, rack, raise, sitting } = controls;
  useKeys([...staking, back, main, ...rack, controls.addChip("ante"), controls.addChip("bonus")]);

  useLayoutEffect(() => {
    const waits =
      round?.status === "playing" && round.deadline ? say("shell.handWaits", { time: time(round.deadline) }) : null;
    const atShared = say(round?.status === "betting" ? "holdem.note.seedOwed" : "holdem.note.clockRuns");
    const ifAway = seat && !seat.folded && !seat.left ? (shared ? atShared : waits) : null;
    session.setStake({ total: seat?.staked ?? 0, round: seat && round, lastRound, ifAway });
  }, [state, language]);
  useLayoutEffect(() => {
    const withheld = ownSeat(lastRound) && lastRound?.withheld.includes(ownSeat(lastRound)?.seat ?? 0);
    if (seated || withheld) play.set({ meansToSit: seated });
  }, [seated]);
  useLayoutEffect(() => play.set({ raise: null, askedToLeave: false }), [round?.status === "playing"]);

  function prompt(): string {
    if (raise) {
      return say("holdem.note.raise", {
        bet: say(`holdem.spot.${raise.bet}`),
        amount: money(raise.amount),
        minimum: money(raise.minimum),
      });
    }
    const barrier = seated && !ownSeat(shown) && barrierTo(MOST_ANTES * table.limits.minAnte, session, i18n);
    if (barrier) return barrier.reason;
    return hint.choices && seat ? hintFor(i18n, hint.choices, seat.bets.ante) : promptFor(i18n, table, shown);
  }
  const wasIdle = play.meansToSit && !seated && !table.closed;
  const news = newsOf(state, shown) ?? (wasIdle ? "holdem.note.seatFreed" : null);
  const clock = clockOf(state);
  const stay = (): void => {
    play.set({ askedToLeave: false });
    session.settling.start();
  };

  return (
    <div class="table-page" aria-busy={play.busy} data-shared={shared}>
      <div class={shared ? "table-title" : "unseen"}>
        <h1>{shared ? table.name : "Texas Hold’em Bonus"}</h1>
        {shared && seated && sitting && <Action look="link" label={sitting.label} onPress={sitting.onPress} />}
        {shared && seated && <Action look="link" label={say("holdem.leave")} onPress={controls.leave} />}
      </div>
      <Stage>
        <Felt
          rules={holdemRules((shown ?? offer)?.rulesVersion ?? table.rules)}
          round={shown && { ...shown, owed: session.wallet.owed?.filter(({ roundId }) => roundId === shown.id) }}
          seat={ownSeat(shown)}
          places={shared ? table.seats : []}
          rack={rack.map(({ value }) => value)}
          placard={<Placard limits={limitsWithin(round?.limits ?? table.limits, session.games.maxRoundStake)} />}
          controlsFor={(bet) =>
            (bet === "ante" || bet === "bonus") && (
              <SpotControls
                bet={bet}
                controls={controls}
                finished={Boolean(shown?.endedAt && ownSeat(shown))}
                placed={Boolean(seat?.bets[bet] && round?.actions.includes("removeBet"))}
              />
            )
          }
        />
        <div class="console">
          <Rack controls={controls} />
          <div class="prompt">
            {clock && <Clock {...clock} />}
            <div>
              <p role="status">{prompt()}</p>
              <p class="table-news" aria-live="polite">
                {news && say(news, { idle: duration(language, session.games.clocks.seatIdleSeconds) })}
              </p>
            </div>
          </div>
          <Buttons controls={controls} />
        </div>
      </Stage>
      <DeckLine
        commitment={round?.fairness.commitment ?? table.nextCommitment}
        lastRoundId={(play.missed ?? (ownSeat(lastRound) && lastRound))?.id}
      >
        {table.withheldSeeds.rounds > 0 && <span>{say("holdem.withheldSeeds", table.withheldSeeds)}</span>}
      </DeckLine>
      {play.askedToLeave && <LeaveDialog onLeave={controls.leave} onStay={stay} />}
    </div>
  );
}

export function TablePage({ id }: { id: string }): JSX.Element {
  const play = useTable(id);
  return play.state ? <AtTable state={play.state} play={play} /> : <Loading error={play.error} />;
}
