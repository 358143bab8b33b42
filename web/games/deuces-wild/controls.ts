import type { MachineScene } from "../../../client/index.ts";
import { MAX_COINS } from "../../../domain/games/deuces-wild/rules.ts";
import { barrierTo } from "../../play/barrier.ts";
import type { Control } from "../../play/control.tsx";
import { Declined } from "../../play/explain.ts";
import type { Session } from "../../play/session.ts";
import type { FreePlay } from "../../play/use-free-rounds.ts";
import type { Hint } from "../../play/use-hint.ts";
import type { Command } from "../../play/use-venue.ts";
import type { NameIn } from "../../words/catalogue.ts";
import type { I18n } from "../../words/i18n.ts";
import { machineWithin } from "./cap.ts";
import { POSITIONS } from "./machine-screen.tsx";
import type { MachinePlay } from "./use-machine.ts";

/** The slot's chips, in coins of the smallest value. */
const SLOT_COINS = [4, 20, 40, 100, 400, 2000];

export interface MachineControls {
  holds: Control[];
  /** Empty for a casino's own wallet, from which the machine plays directly. */
  chips: (Control & { value: number })[];
  coinValues: (Control & { chosen: boolean })[];
  coinsOut: Control | null;
  takeOut(amount: number): Control["onPress"];
  hint: Control | null;
  betOne: Control;
  betMax: Control;
  main: Control;
}

interface Context {
  state: MachineScene;
  /** Of the bet on the screen, which in a free round is not the machine's. */
  coinValue: number;
  play: MachinePlay;
  hint: Hint;
  free: FreePlay;
  session: Session;
  i18n: I18n;
}

function holdsOf({ state: { round }, play, session, i18n }: Context): Control[] {
  const save: Command<MachineScene> = (seen) =>
    seen.round?.actions.includes("hold") ? session.player.deucesWild.hold(seen, play.heldIn(seen.round)) : null;
  return POSITIONS.map((position) => {
    const key = String(position + 1);
    const label = i18n.say(round && play.heldIn(round).includes(position) ? "deuces.release" : "deuces.hold");
    const toggle = (): void => {
      if (!round) return;
      const before = play.heldIn(round);
      const positions = POSITIONS.filter((each) => before.includes(each) !== (each === position));
      play.setHeld({ roundId: round.id, positions });
    };
    return {
      meaning: key,
      label,
      detail: key,
      keys: key,
      repeats: true,
      onPress: round !== null && play.adjustment(save, toggle),
    };
  });
}

/** The first chip that the balance does not cover stands for what is left of it. */
function chipsOf({ state: { machine }, play, session: { player, wallet }, i18n }: Context): MachineControls["chips"] {
  const values = SLOT_COINS.map((coins) => coins * Math.min(...machine.coinValues));
  const balance = wallet.balance ?? 0;
  const tooLarge = balance > 0 && !values.includes(balance) && values.find((value) => value > balance);
  return values.map((face) => {
    const value = face === tooLarge ? balance : face;
    const label = i18n.say("deuces.insert", { amount: i18n.money(value) });
    return {
      meaning: String(value),
      label,
      value,
      onPress: play.adjustment((seen) => player.deucesWild.insertCoins(seen, value)),
    };
  });
}

function mainOf({ state: { machine, round }, play, free, session, i18n }: Context): Control {
  const { say } = i18n;
  const { deucesWild } = session.player;
  if (round) {
    const onPress = play.decision((seen) => deucesWild.draw(seen, play.heldIn(round)), { queued: true });
    return { meaning: "draw", label: say("deuces.draw"), keys: "Enter", onPress };
  }
  if (free.chosen) {
    const dealFree: Command<MachineScene> = (seen) => free.bet((id) => deucesWild.dealFree(seen, id));
    const onPress = free.step === "playing" && !session.paused && play.decision(dealFree);
    return { meaning: "deal-free", label: say("deuces.deal"), detail: say("free.round"), keys: "Enter", onPress };
  }
  const deal: Command<MachineScene> = (seen) => {
    const total = machine.coins * machine.coinValue;
    // A casino's wallet may hold more than we last heard, so only it can say no.
    if (session.wallet.platform || (machine.meter ?? 0) >= total)
      return deucesWild.deal({ ...seen, machine: machineWithin(seen.machine, session.games.maxRoundStake) });
    const barrier = barrierTo(total, session, i18n);
    throw new Declined(barrier ? `${barrier.reason} ${barrier.details}` : say("deuces.shortMeter"));
  };
  return { meaning: "deal", label: say("deuces.deal"), keys: "Enter", onPress: !session.paused && play.decision(deal) };
}

/** What every button and key of the machine does now. */
export function controlsOf(context: Context): MachineControls {
  const { state, play, hint, free, session, i18n } = context;
  const { machine, round } = state;
  const { deucesWild } = session.player;
  const hasSlot = !session.wallet.platform;
  const betweenHands = (command: Command<MachineScene>): Control["onPress"] =>
    !round && !free.chosen && play.adjustment(command);
  // The machine wraps to one coin only from five, which a casino's cap may never let it show.
  const betOne: Command<MachineScene> = async (seen) => {
    const { coins } = seen.machine;
    const most = machineWithin({ ...seen.machine, coins: MAX_COINS }, session.games.maxRoundStake).coins;
    const wrapsEarly = coins >= most && coins < MAX_COINS;
    return deucesWild.betOne(wrapsEarly ? await deucesWild.betMax(seen) : seen);
  };
  const named = (meaning: NameIn<"deuces">, keys: string): Control => ({
    meaning,
    label: i18n.say(`deuces.${meaning}`),
    keys,
  });
  return {
    holds: holdsOf(context),
    chips: hasSlot ? chipsOf(context) : [],
    coinValues: machine.coinValues.map((value) => ({
      meaning: String(value),
      label: i18n.chips(value),
      chosen: value === context.coinValue,
      onPress: betweenHands((seen) => deucesWild.setCoinValue(seen, value)),
    })),
    coinsOut: hasSlot
      ? { ...named("coinsOut", "C"), onPress: Boolean(machine.meter) && play.adjustment(deucesWild.coinsOut) }
      : null,
    takeOut: (amount) => play.decision((seen) => deucesWild.coinsOut(seen, { amount })),
    hint: hint.offered
      ? { meaning: "hint", label: i18n.say("shell.hint"), keys: "H", onPress: !play.busy && hint.ask }
      : null,
    betOne: { ...named("betOne", "B"), repeats: true, onPress: betweenHands(betOne) },
    betMax: { ...named("betMax", "M"), onPress: betweenHands(deucesWild.betMax) },
    main: mainOf(context),
  };
}
