/*
 * What a commit adds to the books. Under each scope the figures are:
 *
 *   <pocket>, <cashier's or platform's term>     from the ledger
 *   <game>/<term>                                from the ledger
 *   <game>/freeRounds                            from the account: settled, less those voided since
 *   <game>/rounds, voids, liveVoids, …           from the round
 *   versions/<game>/<rulesVersion>/<figure>      from the round, since the ledger does not know its rules
 *   players/<day or "new">                       wallets that played on this day, by their previous day of play
 */

import { account, afterMove, entriesOf } from "../account/account.ts";
import type { MoneyCommand } from "../account/commands.ts";
import type { Booked } from "../account/events.ts";
import { endsFreeRound, type FreeRoundEnd } from "../account/free-rounds/grant.ts";
import { termOf } from "../account/terms.ts";
import type { Day } from "../calendar.ts";
import { type Commit, eventsOf, stampOf } from "../commit.ts";
import type { BookableGame, Due, SeatMoney } from "../games/game.ts";
import { invariant, present } from "../invariant.ts";
import { PLAYER_POCKETS } from "../money.ts";
import type { Round } from "../round.ts";
import { splitStreamName } from "../stream.ts";
import { talliesOf } from "./tally.ts";
import { addSums, type Scope, type Sums, scopeOf, type Totals, under } from "./totals.ts";

const inScopes = ({ currency, platform }: Pick<Booked, "currency" | "platform">, figures: Sums): Sums =>
  addSums(...[...new Set([currency, scopeOf(currency, platform)])].map((scope) => under(scope, figures)));

function sumsOf(entry: Booked): Sums {
  const change = afterMove({ balance: 0, meter: 0, inPlay: 0 }, entry);
  const pockets = Object.fromEntries(PLAYER_POCKETS.map((pocket) => [pocket, change[pocket]]));
  const term = termOf(entry);
  if (!term) return inScopes(entry, pockets);
  const withHouse = entry.game !== undefined && (entry.from === "house" || entry.to === "house");
  return inScopes(entry, { ...pockets, [withHouse ? `${entry.game}/${term.figure}` : term.figure]: term.amount });
}

/** The free rounds that an account's commit settles or voids, with what each adds to their number. */
export function freeRoundsIn(commit: Commit): (FreeRoundEnd & { sums: Sums })[] {
  if (splitStreamName(commit.stream).kind !== account.kind) return [];
  return eventsOf(account, commit)
    .filter(endsFreeRound)
    .filter(({ paid }) => paid !== null)
    .map((end) => ({ ...end, sums: { freeRounds: end.type === "free-round-settled" ? 1 : -1 } }));
}

/** All of the equation is taken from the ledger, so it holds for each posting, and so for any set of them. */
export const ledgerPosting = (commit: Commit): Totals => ({
  sums: addSums(
    ...entriesOf(commit).map(sumsOf),
    ...freeRoundsIn(commit).map((end) => inScopes(end, under(end.game, end.sums))),
  ),
  tallies: {},
});

/** A wallet plays on a day if one of its rounds is settled then. */
export const isPlay = ({ entry }: Booked): boolean => entry === "collect";

export const NEW_PLAYER = "new";

/**
 * Counts a wallet's first round of a day under its previous day of play. A period's distinct players are then those
 * counted in it whose previous day lies before it, so no list of players has to be kept or merged.
 */
export const playerPosting = (entry: Booked, previous: Day | null): Totals => ({
  sums: inScopes(entry, { [`players/${previous ?? NEW_PLAYER}`]: 1 }),
  tallies: {},
});

/** What a transfer is counted as, once for its round, and its amounts. */
function figuresOf(command: MoneyCommand, cancelled: boolean): { count?: string; amounts: Sums } {
  if (command.type === "settle") return { count: "rounds", amounts: { staked: command.staked, paid: command.paid } };
  if (command.type === "refund" && cancelled) return { amounts: { cancelledStakes: command.amount } };
  if (command.type !== "void") return { amounts: {} };
  return command.paid === null
    ? { count: "liveVoids", amounts: { liveVoidedStakes: command.staked } }
    : { count: "voids", amounts: { voidedStakes: command.staked, voidedPayouts: command.paid } };
}

/** What one of a round's commits does. */
export interface Step {
  round: Round;
  transfers: SeatMoney[];
  settles: Round | null;
}

export function stepsOf(game: BookableGame, commits: readonly Commit[]): Step[] {
  let round: Round | null = null;
  return commits.map((commit, index) => {
    invariant(commit.version === index + 1, `${commit.stream} lacks version ${index + 1}`);
    const transfers: SeatMoney[] = [];
    let settles: Round | null = null;
    for (const event of eventsOf(game.round, commit)) {
      const after: Round = present(game.round.evolve(round, event, stampOf(commit)), "the round");
      transfers.push(...game.transfers(round, event));
      if (after.status === "settled" && round?.status !== "settled") settles = after;
      round = after;
    }
    return { round: present(round, "the round"), transfers, settles };
  });
}

function sumsIn(game: BookableGame, steps: readonly Step[], scope: Scope, isIn: (seat: Due) => boolean): Sums {
  const figuresIn = ({ round, transfers }: Step) =>
    transfers.filter(isIn).map(({ command }) => figuresOf(command, round.status === "cancelled"));
  const last = present(steps.at(-1), "the round's commit");
  const counted = new Set(steps.slice(0, -1).flatMap((step) => figuresIn(step).map(({ count }) => count)));
  const figures = figuresIn(last);
  const counts = Object.fromEntries(figures.flatMap(({ count }) => (count && !counted.has(count) ? [[count, 1]] : [])));
  const amounts = addSums(...figures.map(({ amounts }) => amounts));
  return addSums(
    under(`${scope}/${game.id}`, { ...counts, liveVoidedStakes: amounts.liveVoidedStakes ?? 0 }),
    under(`${scope}/versions/${game.id}/${last.round.rulesVersion}`, { ...counts, ...amounts }),
  );
}

/**
 * What the last of a round's commits adds: its outcome when it settles, its seats' money when that is booked, and the
 * round and its void to the counts with their first seat. Nothing that happens to the round later changes this.
 * `platforms` has the platform of each of its players who has one. A free round is counted from its account alone.
 */
export function roundPosting(
  game: BookableGame,
  steps: readonly Step[],
  platforms: ReadonlyMap<string | null, string>,
): Totals {
  const { round, settles } = present(steps.at(-1), "the round's commit");
  const outcome = settles && game.outcome(settles);
  const posting: Totals = { sums: {}, tallies: {} };
  if (round.freeRound !== undefined) return posting;
  for (const platform of [null, ...new Set(platforms.values())]) {
    const scope = scopeOf(round.currency, platform);
    const isIn = ({ playerId }: Due): boolean => platform === null || platforms.get(playerId) === platform;
    posting.sums = addSums(posting.sums, sumsIn(game, steps, scope, isIn));
    const seats = outcome?.seats.filter(isIn) ?? [];
    if (outcome && seats.length > 0)
      posting.tallies[scope] = talliesOf({ game: game.id, rulesVersion: round.rulesVersion }, { ...outcome, seats });
  }
  return posting;
}

/** Everyone who has had a bet in a round. */
export const playersIn = (steps: readonly Step[]): string[] => [
  ...new Set(steps.flatMap(({ transfers }) => transfers).flatMap(({ playerId }) => playerId ?? [])),
];
