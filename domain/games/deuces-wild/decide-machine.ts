import { present } from "../../invariant.ts";
import type { WalletId } from "../../money.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { abandonedAt, ifFree } from "../../round.ts";
import type { Changes, Context } from "../game.ts";
import { checkCommitment, commitSeed } from "../venue.ts";
import { checkCoinValue, deal } from "./decide-hand.ts";
import { coinValueOf, type Machine, type MachineEvent } from "./machine.ts";
import type { HandEvent } from "./round.ts";
import {
  COIN_VALUES,
  type CoinValue,
  coinValuesIn,
  currentVersion,
  type DeucesWildSettings,
  MAX_COINS,
} from "./rules.ts";

interface Deal {
  type: "deal";
  coins?: number | undefined;
  coinValue?: CoinValue | undefined;
  clientSeed?: string | undefined;
  commitment?: string | undefined;
  freeRound?: string | undefined;
}

export type MachineCommand =
  | { type: "insertCoins"; amount: number }
  | { type: "setCoinValue"; coinValue: CoinValue }
  | { type: "betOne" }
  | { type: "betMax" }
  | { type: "coinsOut"; amount?: number | undefined }
  | Deal;

export type MachineChanges = Changes<MachineEvent, HandEvent>;

const HAND_IN_PROGRESS = refuse("round-in-progress", "A hand is in progress. Draw before changing the bet or dealing.");

export type MachineContext = Context<DeucesWildSettings>;

/** Starts the idle clock again. */
export const used = ({ at, house }: MachineContext): MachineEvent => ({
  type: "used",
  idleAt: at + Math.round(house.machineIdleSeconds * 1000),
});

export function coinsOut(machine: Machine): MachineChanges {
  return { venue: machine.idleAt === null ? [] : [{ type: "emptied" }], round: [], money: [{ type: "coinsOut" }] };
}

function setStake(machine: Machine, coinValue: CoinValue, coins: number): MachineEvent[] {
  return coinValue === machine.coinValue && coins === machine.coins ? [] : [{ type: "stake-set", coinValue, coins }];
}

function startHand(
  machine: Machine,
  wallet: WalletId,
  command: Deal,
  context: MachineContext,
): MachineChanges | Refusal {
  const changed = checkCommitment(command.commitment, machine.next);
  if (changed) return changed;
  const { coinValue = machine.coinValue, coins = machine.coins, clientSeed = "" } = command;
  const seed = machine.next ?? context.newSeed();
  const roundId = context.newRoundId(machine.next?.commitment);
  const { abandonSeconds } = context.house;
  const rulesVersion = present(currentVersion(context.house), "the pay table");
  const terms = { roundId, currency: wallet.currency, rulesVersion, abandonSeconds, coinValue, coins, clientSeed };
  const offered = coinValuesIn(context.house, wallet.currency);
  const allowed = offered.join() === COIN_VALUES.join() ? {} : { coinValues: [...offered] };
  const hidden = { playerId: wallet.playerId, sealed: present(seed.sealed, "the sealed seed") };
  return {
    opens: roundId,
    round: [
      deal(
        { ...terms, ...allowed, ...ifFree(command), commitment: seed.commitment, private: hidden },
        context.unseal(seed),
      ),
    ],
    venue: [
      // The player's own bet is still set when the free rounds are over.
      ...(command.freeRound === undefined ? setStake(machine, coinValue, coins) : []),
      { type: "hand-started", roundId, deadline: abandonedAt(terms, context.at) },
      commitSeed(context),
      used(context),
    ],
  };
}

function act(
  machine: Machine,
  wallet: WalletId,
  command: MachineCommand,
  context: MachineContext,
): MachineChanges | Refusal {
  const bet = (coinValue: CoinValue, coins: number): MachineChanges | Refusal =>
    machine.open ? HAND_IN_PROGRESS : { venue: [...setStake(machine, coinValue, coins), used(context)], round: [] };
  switch (command.type) {
    case "insertCoins":
      return { venue: [used(context)], round: [], money: [{ type: "coinsIn", amount: command.amount }] };
    case "coinsOut":
      // What stays on the meter must still be paid out when the machine is left idle.
      return command.amount === undefined
        ? coinsOut(machine)
        : { venue: [used(context)], round: [], money: [{ type: "coinsOut", amount: command.amount }] };
    case "setCoinValue":
      return bet(command.coinValue, machine.coins);
    case "betOne":
      return bet(machine.coinValue, (machine.coins % MAX_COINS) + 1);
    case "betMax":
      return bet(machine.coinValue, MAX_COINS);
    case "deal":
      return machine.open ? HAND_IN_PROGRESS : startHand(machine, wallet, command, context);
  }
}

const opening = ({ playerId, currency }: WalletId): MachineEvent => ({
  type: "machine-opened",
  currency,
  private: { playerId },
});

export function openMachine(machine: Machine, wallet: WalletId, context: MachineContext): MachineEvent[] {
  const coinValue = coinValueOf(machine, coinValuesIn(context.house, wallet.currency));
  return [opening(wallet), commitSeed(context), ...setStake(machine, coinValue, machine.coins)];
}

export function decideMachine(
  machine: Machine,
  wallet: WalletId,
  command: MachineCommand,
  context: MachineContext,
): MachineChanges | Refusal {
  const offered = coinValuesIn(context.house, wallet.currency);
  const wanted = "coinValue" in command ? command.coinValue : undefined;
  const unoffered = wanted !== undefined && checkCoinValue(wanted, offered);
  if (unoffered) return unoffered;
  const coinValue = coinValueOf(machine, offered);
  const acted = act({ ...machine, coinValue }, wallet, command, context);
  if (isRefusal(acted)) return acted;
  const changes = { ...acted, venue: [...setStake(machine, coinValue, machine.coins), ...acted.venue] };
  if (machine.owner) return changes;
  return { ...changes, venue: [opening(wallet), ...(changes.opens ? [] : [commitSeed(context)]), ...changes.venue] };
}
