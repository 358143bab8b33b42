import { account, playsUnder } from "../../../domain/account/account.ts";
import { checkDeal } from "../../../domain/account/pace.ts";
import type { Changes } from "../../../domain/games/game.ts";
import { present } from "../../../domain/invariant.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { platformsOf, settingsFor } from "../settings.ts";
import { accountContext, askAccount } from "./accounts.ts";
import type { UnitOfWork } from "./unit-of-work.ts";
import type { LoadedVenue } from "./venue.ts";

/** Where nobody has a `minRoundSeconds`, a clock's deal need not read its players' accounts. */
const isAnyonePaced = ({ runtime }: UnitOfWork): boolean =>
  settingsFor(runtime, undefined).minRoundSeconds > 0 ||
  [...platformsOf(runtime).values()].some((own) => own?.minRoundSeconds);

const isPaced = (unit: UnitOfWork, playerId: string): boolean =>
  settingsFor(unit.runtime, playsUnder(unit.peek(account, playerId))).minRoundSeconds > 0;

/** Reads the accounts of the players whom a clock may be about to deal in, and names those for whom it is too soon. */
export async function readTooSoon(unit: UnitOfWork, { game, open }: LoadedVenue): Promise<string[]> {
  if (open?.state?.status !== "betting" || !isAnyonePaced(unit)) return [];
  const players = game.outcome(open.state).seats.flatMap(({ playerId }) => playerId ?? []);
  await Promise.all(players.map((playerId) => unit.read(account, playerId)));
  return players.filter((playerId) => {
    if (!isPaced(unit, playerId)) return false;
    const { state } = unit.guard(account, playerId);
    return checkDeal(state, open.id, accountContext(unit.runtime, state, unit.now()));
  });
}

/** Notes a deal in the account of each player whose round it starts, unless it comes too soon. */
export function paceDeals(unit: UnitOfWork, { game, round }: LoadedVenue, changes: Changes): Refusal | null {
  if (changes.round.length === 0 || !isAnyonePaced(unit)) return null;
  const state = present(round?.state, "the round");
  const dealt =
    game.dealtIn?.(state, changes.round, unit.actor.kind) ?? (changes.opens ? game.outcome(state).seats : []);
  for (const seat of dealt) {
    const playerId = present(seat.playerId, "the seat's player");
    if (!isPaced(unit, playerId)) continue;
    // A note with no money beside it gets a commit of its own, so that no player's evidence names another.
    if (unit.guard(account, playerId).added.length === 0) unit.closeCommits();
    const refusal = askAccount(unit, { playerId, currency: state.currency }, { type: "deal", roundId: state.id });
    if (refusal) return refusal;
  }
  return null;
}
