import * as z from "zod";
import { cardSchema } from "../../cards/schema.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import { type Head, isoTimeOrNull, roundView, viewRound } from "../../round.ts";
import type { Viewer } from "../game.ts";
import { DEUCES_WILD_CATEGORIES, deucesWildCategory } from "./category.ts";
import { mayHold } from "./decide-hand.ts";
import { coinValueOf, type Machine } from "./machine.ts";
import { type Hand, stakeFields, stakeOf } from "./round.ts";
import type { CoinValue } from "./rules.ts";

export const handView = onFirstUse(() =>
  roundView()
    .extend({
      game: z.literal("deuces-wild"),
      ...stakeFields,
      dealt: z.array(cardSchema),
      held: z.array(z.int()),
      cards: z.array(cardSchema),
      category: z.enum(DEUCES_WILD_CATEGORIES),
      staked: z.int(),
      paid: z.int().nullable(),
    })
    .meta({ id: "DeucesWildRound" }),
);
export type HandView = Parsed<typeof handView>;

export function viewHand(hand: Hand, head: Head, viewer: Viewer): HandView {
  const choices = mayHold(hand) ? ["hold", "draw"] : ["draw"];
  const actions = hand.status === "playing" && viewer !== "staff" ? choices : [];
  return {
    ...viewRound(hand, head, [hand.clientSeed], actions),
    game: "deuces-wild",
    coinValue: hand.coinValue,
    coins: hand.coins,
    dealt: hand.dealt,
    held: hand.held ?? [],
    cards: hand.cards,
    category: hand.category ?? deucesWildCategory(hand.cards),
    staked: stakeOf(hand),
    paid: hand.paid,
  };
}

export const machineView = onFirstUse(() =>
  z
    .object({
      version: z.int(),
      ...stakeFields,
      coinValues: z.array(z.int()),
      meter: z.int().nullable(),
      credits: z.int().nullable(),
      /** When the machine empties itself, unless it is used. */
      idleAt: z.iso.datetime().nullable(),
      nextCommitment: z.string().nullable(),
    })
    .meta({ id: "Machine" }),
);
export type MachineView = Parsed<typeof machineView>;

export function viewMachine(
  machine: Machine,
  version: number,
  meter: number | null,
  offered: readonly CoinValue[],
): MachineView {
  const coinValue = coinValueOf(machine, offered);
  return {
    version,
    coinValue,
    coins: machine.coins,
    coinValues: [...offered],
    meter,
    credits: meter === null ? null : Math.floor(meter / coinValue),
    idleAt: isoTimeOrNull(machine.idleAt),
    nextCommitment: machine.next?.commitment ?? null,
  };
}
