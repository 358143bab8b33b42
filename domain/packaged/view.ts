import * as z from "zod";
import type { Viewer } from "../games/game.ts";
import { onFirstUse, type Parsed } from "../on-first-use.ts";
import { type Head, roundView, viewRound } from "../round.ts";
import type { PackageRound } from "./round.ts";
import type { Stakes } from "./rules.ts";
import { MAX_TURNS } from "./run.ts";
import type { PackageTable } from "./table.ts";

export const packageRoundView = onFirstUse(() =>
  roundView().extend({
    game: z.string(),
    stake: z.int().meta({ description: "The opening stake" }),
    fields: z.record(z.string(), z.unknown()).meta({ description: "What the player chose with the bet" }),
    turn: z.int().meta({ description: "How many actions have been taken" }),
    view: z.record(z.string(), z.unknown()).meta({ description: "What the game's rules show" }),
    costs: z.record(z.string(), z.int()).meta({ description: "The further stake that each of `actions` takes" }),
    staked: z.int(),
    paid: z.int().nullable(),
  }),
);
export type PackageRoundView = Parsed<typeof packageRoundView>;

export function viewPackageRound(game: string, round: PackageRound, head: Head, viewer: Viewer): PackageRoundView {
  const offers = viewer === "staff" || round.moves.length >= MAX_TURNS ? [] : round.offers;
  const actions = offers.map(({ action }) => action);
  return {
    ...viewRound(round, head, [round.clientSeed], actions),
    game,
    stake: round.bet.stake,
    fields: round.bet.fields,
    turn: round.moves.length,
    view: round.view,
    costs: Object.fromEntries(offers.map(({ action, cost }) => [action, cost])),
    staked: round.staked,
    paid: round.paid,
  };
}

export const stakesView = () => ({ minStake: z.int(), maxStake: z.int(), stakeStep: z.int() });

export const viewStakes = ({ min, max, step }: Stakes) => ({ minStake: min, maxStake: max, stakeStep: step });

export const packageTableView = onFirstUse(() =>
  z.object({ version: z.int(), ...stakesView(), nextCommitment: z.string().nullable() }).meta({ id: "GameTable" }),
);
export type PackageTableView = Parsed<typeof packageTableView>;

export const viewPackageTable = (table: PackageTable, version: number, stakes: Stakes): PackageTableView => ({
  version,
  ...viewStakes(stakes),
  nextCommitment: table.next?.commitment ?? null,
});
