import * as z from "zod";
import { currencySchema, type WalletId } from "../../money.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import { type Head, isoTimeOrNull } from "../../round.ts";
import { chipsFor } from "./chips.ts";
import { countWithheld } from "./reveals.ts";
import { type HoldemRound, seatOf, takesBets, timeToBet } from "./round.ts";
import { limitsSchema } from "./round-events.ts";
import { RULE_SETS } from "./rules.ts";
import { lastBetOf, sitterOf, type Table } from "./table.ts";
import { HEADS_UP, type HoldemRoundView, viewHoldemRound } from "./view.ts";

export const tableView = onFirstUse(() =>
  z
    .object({
      id: z.string(),
      version: z.int(),
      name: z.string(),
      closed: z.boolean(),
      rules: z.enum(RULE_SETS),
      currency: currencySchema,
      /** Of the next round. One that is open has its own. */
      limits: limitsSchema(),
      chips: z.array(z.int()),
      bettingSeconds: z.number().nullable(),
      actionSeconds: z.number().nullable(),
      waitSeconds: z.number().nullable(),
      /** When the caller's seat is freed, unless it has a bet then. */
      idleAt: z.iso.datetime().nullable(),
      seats: z.array(z.object({ seat: z.int(), taken: z.boolean(), you: z.boolean(), sittingOut: z.boolean() })),
      /** What same bet and rebet would place for the caller. */
      lastBet: z.object({ ante: z.int(), bonus: z.int() }).nullable(),
      nextCommitment: z.string().nullable(),
      platforms: z
        .array(z.string())
        .optional()
        .meta({ description: "Shown to staff, if only their players may sit here" }),
      withheldSeeds: z.object({ rounds: z.int(), cancelled: z.int(), rate: z.number() }),
    })
    .meta({ id: "Table" }),
);
export type TableView = Parsed<typeof tableView>;

export function viewTable(id: string, table: Table, version: number, wallet: WalletId | null): TableView {
  const playerId = wallet?.currency === table.currency ? wallet.playerId : null;
  const last = playerId === null ? undefined : lastBetOf(table, playerId);
  const { rounds, cancelled } = countWithheld(table.reveals);
  return {
    id: table.clocks ? id : HEADS_UP,
    version,
    name: table.name,
    closed: table.closed,
    rules: table.clocks ? "multiplayer" : "heads-up",
    currency: table.currency,
    limits: table.limits,
    chips: chipsFor(table.limits),
    bettingSeconds: table.clocks?.bettingSeconds ?? null,
    actionSeconds: table.clocks?.actionSeconds ?? null,
    waitSeconds: table.clocks?.waitSeconds ?? null,
    idleAt: playerId === null ? null : isoTimeOrNull(sitterOf(table, playerId)?.idleAt ?? null),
    seats: Array.from({ length: table.seats }, (_, index) => {
      const sitter = table.sitters.find(({ seat }) => seat === index + 1);
      const you = sitter?.playerId === playerId;
      return { seat: index + 1, taken: sitter !== undefined, you, sittingOut: sitter?.out ?? false };
    }),
    lastBet: last ? { ante: last.ante, bonus: last.bonus } : null,
    nextCommitment: table.next?.commitment ?? null,
    ...(wallet === null && table.platforms && { platforms: table.platforms }),
    withheldSeeds: { rounds, cancelled, rate: rounds && cancelled / rounds },
  };
}

/** A round as a player at its table sees it. Only the table knows of one who is seated and has yet to bet. */
export function viewAtTable(round: HoldemRound, head: Head, table: Table | null, playerId: string): HoldemRoundView {
  const view = viewHoldemRound(round, head, { playerId });
  const sitter = table && sitterOf(table, playerId);
  if (!sitter || !takesBets(round) || seatOf(round, playerId)) return view;
  return { ...view, actions: ["placeAnte"], betBy: isoTimeOrNull(timeToBet(round, sitter.seat)) };
}
