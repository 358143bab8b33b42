import type { TableScene } from "../../../../client/index.ts";
import { chipsFor } from "../../../../domain/games/holdem-bonus/chips.ts";
import { STREET_ANTES } from "../../../../domain/games/holdem-bonus/rules.ts";
import { linkTo } from "../../../page/address.ts";
import type { Control } from "../../../play/control.tsx";
import { Declined, explain, shortageIn } from "../../../play/explain.ts";
import type { Session } from "../../../play/session.ts";
import type { Hint } from "../../../play/use-hint.ts";
import type { Command } from "../../../play/use-venue.ts";
import type { NameIn, Phrase } from "../../../words/catalogue.ts";
import type { I18n } from "../../../words/i18n.ts";
import { limitsWithin } from "./cap.ts";
import { isFull, isSeated, isSittingOut, isUnderWay, ownSeat } from "./prompt.ts";
import type { OpeningBet, Raise, TablePlay } from "./use-table.ts";

/**
 * The row of buttons has three places, so that a second tap can never stake what the first did not. `staking` has what
 * places or raises an opening bet, `back` has what gives something up, and `main` moves the round on.
 */
interface Buttons {
  staking: Control[];
  back: Control | null;
  main: Control;
}

export interface TableControls extends Buttons {
  /** Whether chips can go on the felt. */
  open: boolean;
  raise: Raise | null;
  /** One of them is `chosen`. */
  rack: (Control & { value: number; chosen: boolean })[];
  addChip(bet: OpeningBet, chip?: number): Control;
  takeBack(bet: OpeningBet): Control;
  clearCards: Control["onPress"];
  leave: Control["onPress"];
  /** To sit out, or to come back. Null while the player has a bet waiting for the deal. */
  sitting: Control | null;
}

interface Context {
  state: TableScene;
  play: TablePlay;
  hint: Hint;
  session: Session;
  i18n: I18n;
}

const limitsOf = (
  { table, round }: TableScene,
  bet: OpeningBet,
  { games }: Session,
): [minimum: number, maximum: number] => {
  const placed = ownSeat(round)?.bets;
  const { minAnte, maxAnte, minBonus, maxBonus } = limitsWithin(
    round?.limits ?? table.limits,
    games.maxRoundStake,
    placed,
  );
  return bet === "ante" ? [minAnte, maxAnte] : [minBonus, maxBonus];
};

/** Makes a command one that places an opening bet. */
function opening({ play, i18n }: Context, command: Command<TableScene>): Command<TableScene> {
  return (seen) =>
    command(seen)?.then(
      (next) => {
        play.set({ cleared: seen.lastRound?.id, missed: null, raise: null });
        return next;
      },
      (error: unknown) => {
        if (!shortageIn(error)) throw error;
        throw new Declined(`${explain(i18n, error)} ${i18n.say("holdem.note.cover")}`, { cause: error });
      },
    ) ?? null;
}

/** Sends totals and never a change, so that a command which arrives twice stakes no more than it does once. */
function setBet(context: Context, bet: OpeningBet, totalFrom: (placed: number) => number): Command<TableScene> {
  const { play, session, i18n } = context;
  const { say, money } = i18n;
  return opening(context, (seen) => {
    const { ante = 0, bonus = 0 } = ownSeat(seen.round)?.bets ?? {};
    if (bet === "bonus" && ante === 0) throw new Declined(say("refusal.no-bet"));
    const amount = totalFrom(bet === "ante" ? ante : bonus);
    const [minimum, maximum] = limitsOf(seen, bet, session);
    if (amount > maximum) {
      const most = say("figures.maximum", { maximum: money(maximum) });
      throw new Declined(
        `${say("refusal.above-maximum")} ${most} ${say("holdem.note.maximum", { bet: say(`holdem.spot.${bet}`) })}`,
      );
    }
    if (amount >= minimum) return session.player.holdem.placeAnte(seen, { ante, bonus, [bet]: amount });
    play.set({ raise: { bet, amount, minimum } });
    session.settling.start();
    return null;
  });
}

/** For what changes the controls without a word to the server. */
const locally = (play: TablePlay, changes: Parameters<TablePlay["set"]>[0]): Control["onPress"] =>
  play.decision(() => {
    play.set(changes);
    return null;
  });

const named = ({ say }: I18n, meaning: NameIn<"holdem">): Control => ({ meaning, label: say(`holdem.${meaning}`) });

function refusing({ play, session, i18n }: Context, why: Phrase): Control["onRefused"] {
  return !play.busy && !play.isInDoubt() && (() => session.report(i18n.say(why)));
}

function takeBack({ state: { round }, play, session, i18n }: Context, bet: OpeningBet): Control {
  const { holdem } = session.player;
  const { ante = 0, bonus = 0 } = ownSeat(round)?.bets ?? {};
  const possible = round?.actions.includes("removeBet") && (bet === "ante" || bonus > 0);
  const command: Command<TableScene> = (seen) =>
    bet === "ante" ? holdem.removeBet(seen) : holdem.placeAnte(seen, { ante });
  return { ...named(i18n, "clear"), keys: "Delete Backspace", onPress: possible && play.decision(command) };
}

function inHand(context: Context, street: keyof typeof STREET_ANTES): Buttons {
  const { state, play, hint, session, i18n } = context;
  const { holdem } = session.player;
  const seat = ownSeat(state.round);
  const other = street === "flop" ? "fold" : "check";
  const move = (action: "bet" | "check" | "fold", keys: string): Control => ({
    ...named(i18n, action),
    keys,
    onPress: state.round?.actions.includes(action) && play.decision(holdem[action]),
    onRefused: refusing(context, `refusal.${seat && !seat.folded ? "not-your-turn" : "round-in-progress"}`),
  });
  const askHint = { meaning: "hint", label: i18n.say("shell.hint"), keys: "H", onPress: !play.busy && hint.ask };
  return {
    staking: hint.offered ? [askHint] : [],
    back: move(other, "-"),
    main: { ...move("bet", "Enter"), detail: seat ? i18n.chips(seat.bets.ante * STREET_ANTES[street]) : undefined },
  };
}

function raising(context: Context, { bet, minimum }: Raise): Buttons {
  const { play, i18n } = context;
  const cancel = locally(play, { raise: null });
  const onPress = play.decision(setBet(context, bet, () => minimum));
  return {
    staking: [],
    back: { meaning: "cancel", label: i18n.say("shell.cancel"), keys: "Escape Delete Backspace", onPress: cancel },
    main: { ...named(i18n, "place"), detail: i18n.chips(minimum), keys: "Enter", onPress },
  };
}

function repeating(context: Context, last: { ante: number; bonus: number }, open: boolean): Control[] {
  const { state, play, session, i18n } = context;
  const { holdem } = session.player;
  // The table's minimum may have risen since that bet.
  const raised = (bet: OpeningBet): string => i18n.chips(Math.max(last[bet], limitsOf(state, bet, session)[0]));
  const both = last.bonus > 0 ? `${raised("ante")} + ${raised("bonus")}` : raised("ante");
  const control = (meaning: NameIn<"holdem">, detail: string, command: Command<TableScene>): Control => ({
    ...named(i18n, meaning),
    detail,
    onPress: open && play.decision(opening(context, command)),
  });
  return [
    { ...control("sameBet", both, holdem.sameBet), keys: "0" },
    control("rebet", raised("ante"), (seen) => holdem.rebet(seen, { withBonus: false })),
    ...(last.bonus > 0 ? [control("withBonus", both, (seen) => holdem.rebet(seen, { withBonus: true }))] : []),
  ];
}

function betting(context: Context, open: boolean): Buttons {
  const { state, play, session, i18n } = context;
  const { table, round } = state;
  const seat = ownSeat(round);
  const double = setBet(context, "ante", (placed) => 2 * placed);
  return {
    staking:
      table.lastBet && !seat
        ? repeating(context, table.lastBet, open)
        : [{ ...named(i18n, "double"), onPress: open && seat !== null && play.decision(double) }],
    back: takeBack(context, "ante"),
    main: {
      ...named(i18n, "deal"),
      keys: "Enter",
      onPress: round?.actions.includes("deal") && play.decision(session.player.holdem.deal),
      onRefused: !seat && refusing(context, "refusal.no-bet"),
    },
  };
}

function buttonsOf(context: Context, open: boolean, raise: Raise | null): Buttons {
  const { state, play, session, i18n } = context;
  const { table, round } = state;
  const nothingToJoin = isSeated(table) ? table.closed && !round : table.closed || isFull(table);
  if (nothingToJoin) {
    const onPress = (): void => location.assign(linkTo(["tables"]));
    return { staking: [], back: null, main: { ...named(i18n, "otherTable"), onPress } };
  }
  if (!isSeated(table)) {
    const onPress = play.decision((seen) => session.player.holdem.join(seen, {}));
    return { staking: [], back: null, main: { ...named(i18n, "join"), keys: "Enter", onPress } };
  }
  if (state.round?.street) return inHand(context, state.round.street);
  return raise ? raising(context, raise) : betting(context, open);
}

/** What every button, spot and key of a table does now. */
export function controlsOf(context: Context): TableControls {
  const { state, play, session, i18n } = context;
  const { table, round } = state;
  const seat = ownSeat(round);
  const playing = round?.status === "playing";
  const takesBets = round ? !isUnderWay(round) : !table.closed;
  const open = isSeated(table) && takesBets && !seat?.locked && !session.paused;
  const raise = open ? play.raise : null;
  const [least] = limitsOf(state, "ante", session);
  const chips = chipsFor(limitsWithin(table.limits, session.games.maxRoundStake));
  const chosen = chips.find((value) => value === play.chip) ?? chips.find((value) => value >= least) ?? least;
  const leave = play.decision((seen) => {
    play.set({ meansToSit: false, askedToLeave: false });
    return session.player.holdem.leave(seen);
  });
  const sitting = isSittingOut(table) ? "sitIn" : "sitOut";
  const mustAsk = playing && seat && !seat.folded && !play.askedToLeave;
  return {
    ...buttonsOf(context, open, raise),
    open,
    raise,
    rack: chips.map((value, index) => ({
      meaning: String(value),
      label: i18n.money(value),
      keys: String(index + 1),
      value,
      chosen: value === chosen,
      onPress: () => play.set({ chip: value }),
    })),
    addChip: (bet, chip = chosen) => ({
      meaning: bet,
      label: i18n.say("holdem.addChip", {
        bet: i18n.say(`holdem.spot.${bet}`),
        amount: i18n.money(seat?.bets[bet] ?? 0),
        chip: i18n.money(chip),
      }),
      keys: bet === "ante" ? "A" : "B",
      onPress: open && play.adjustment(setBet(context, bet, (placed) => placed + chip)),
    }),
    takeBack: (bet) => takeBack(context, bet),
    clearCards: locally(play, { cleared: state.lastRound?.id, missed: null }),
    sitting:
      table.closed || (seat && !playing)
        ? null
        : { ...named(i18n, sitting), onPress: play.decision(session.player.holdem[sitting]) },
    leave: mustAsk ? () => play.set({ askedToLeave: true }) : leave,
  };
}
