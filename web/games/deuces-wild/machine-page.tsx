import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Advice, DeucesWildRound, MachineScene } from "../../../client/index.ts";
import { cardAt } from "../../../domain/cards/card.ts";
import { betOf, deucesWildRules } from "../../../domain/games/deuces-wild/rules.ts";
import { cardName } from "../../drawn/playing-card.tsx";
import { Loading } from "../../page/problem.tsx";
import { barrierTo } from "../../play/barrier.ts";
import { useKeys } from "../../play/control.tsx";
import { DeckLine } from "../../play/deck-line.tsx";
import { FreeRoundsBar } from "../../play/free-rounds.tsx";
import { UNKNOWN } from "../../play/owed.ts";
import { useOffer, useSession } from "../../play/session.ts";
import { Stage } from "../../play/stage.tsx";
import { useFreeRounds } from "../../play/use-free-rounds.ts";
import { useHint } from "../../play/use-hint.ts";
import { type I18n, useI18n } from "../../words/i18n.ts";
import { machineWithin } from "./cap.ts";
import { controlsOf } from "./controls.ts";
import { ButtonDeck, CoinSlot, CoinValues, TakeOut } from "./deck.tsx";
import { MachineScreen } from "./machine-screen.tsx";
import { type MachinePlay, useMachine } from "./use-machine.ts";
import "./cabinet.css";

function promptFor({ say, money }: I18n, invitation: string, hand: DeucesWildRound | null): string {
  if (!hand) return invitation;
  if (hand.status === "playing") return say("deuces.chooseHolds");
  if (hand.status === "voided") return say("shell.voided");
  const result = say(hand.paid ? "deuces.won" : "deuces.lost", {
    hand: say(`hand.${hand.category}`),
    amount: money(hand.paid ?? 0),
  });
  return hand.decisions.at(-1)?.by === "system" ? `${say("shell.byClock")} ${result}` : result;
}

function hintFor(i18n: I18n, hand: DeucesWildRound, { positions = [], value }: Advice["choices"][number]): string {
  const cards = positions.map((position) => cardName(i18n, cardAt(hand.cards, position))).join(", ");
  return i18n.say(cards ? "deuces.hint" : "deuces.hintNone", {
    cards,
    amount: i18n.money(Math.round(value * hand.staked)),
  });
}

function Meter({ name, coins, worth }: { name: string; coins: number; worth: number | null }): JSX.Element {
  const { number, money } = useI18n();
  return (
    <div>
      <dt>{name}</dt>
      <dd class="meter-figure">{worth === null ? UNKNOWN : number(coins)}</dd>
      <dd>{worth === null ? UNKNOWN : money(worth)}</dd>
    </div>
  );
}

function Cabinet({ state, play }: { state: MachineScene; play: MachinePlay }): JSX.Element {
  const i18n = useI18n();
  const { say, time, language } = i18n;
  const session = useSession();
  const offer = useOffer("deuces-wild");
  const { round, lastRound } = state;
  const machine = machineWithin(state.machine, session.games.maxRoundStake);
  const shown = round ?? lastRound;
  const hint = useHint(round?.id, round && "draw");
  const best = hint.choices?.[0];
  const won = shown?.status === "settled" ? (shown.paid ?? 0) : 0;
  const free = useFreeRounds("deuces-wild", round, lastRound);
  const bet = round ?? (free.chosen && betOf(free.chosen.stake, state.machine.coinValues)) ?? machine;
  const total = bet.coins * bet.coinValue;
  const controls = controlsOf({
    state: { ...state, machine },
    coinValue: bet.coinValue,
    play,
    hint,
    free,
    session,
    i18n,
  });
  const hasSlot = controls.coinsOut !== null;
  const barrier = barrierTo(total, session, i18n);
  const needsChips = hasSlot && !round && !free.chosen && !barrier && (machine.meter ?? 0) < total;
  const invitation = free.chosen
    ? say("free.next")
    : (barrier?.reason ?? say(needsChips ? "deuces.insertFirst" : "deuces.pressDeal"));
  useKeys([...controls.holds, controls.coinsOut, controls.hint, controls.betOne, controls.betMax, controls.main]);
  useLayoutEffect(() => {
    const ifAway = round?.deadline ? say("shell.handWaits", { time: time(round.deadline) }) : null;
    session.setStake({ total: free.chosen ? 0 : total, round, lastRound, ifAway });
  }, [state, free.step, language]);

  return (
    <div class="machine-page" aria-busy={play.busy}>
      <FreeRoundsBar free={free} inRound={round !== null} />
      <Stage>
        <div class="cabinet" data-slot={hasSlot}>
          <div class="marquee">
            <h1>Deuces Wild</h1>
            <p>{say("deuces.tagline")}</p>
          </div>
          <MachineScreen
            rules={deucesWildRules(round?.rulesVersion ?? offer.rulesVersion)}
            coins={bet.coins}
            round={shown}
            wanted={round ? play.heldIn(round) : undefined}
            toggles={round ? controls.holds : undefined}
            suggested={best?.positions}
          >
            <p class="screen-prompt" role="status">
              {round && best ? hintFor(i18n, round, best) : promptFor(i18n, invitation, shown)}
            </p>
            <dl class="meters">
              <Meter name={say("deuces.bet")} coins={bet.coins} worth={total} />
              <Meter name={say("deuces.win")} coins={shown ? won / shown.coinValue : 0} worth={won} />
              <Meter
                name={say("deuces.credits")}
                coins={Math.floor((play.funds ?? 0) / bet.coinValue)}
                worth={play.funds}
              />
            </dl>
          </MachineScreen>
          <ButtonDeck controls={controls} />
          {hasSlot && <CoinSlot controls={controls} empty={needsChips} />}
          <CoinValues controls={controls} />
        </div>
      </Stage>
      <DeckLine commitment={round?.fairness.commitment ?? machine.nextCommitment} lastRoundId={lastRound?.id}>
        {hasSlot && <TakeOut controls={controls} meter={machine.meter ?? 0} />}
      </DeckLine>
    </div>
  );
}

export function MachinePage(): JSX.Element {
  const play = useMachine();
  return play.state ? <Cabinet state={play.state} play={play} /> : <Loading error={play.error} />;
}
