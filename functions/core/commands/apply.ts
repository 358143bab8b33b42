import type { Changes } from "../../../domain/games/game.ts";
import { present } from "../../../domain/invariant.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { askAccount } from "./accounts.ts";
import { deleteTask, putTask } from "./agenda.ts";
import { appendToRound, dueSeats, payDues } from "./dues.ts";
import { SYSTEM } from "./execute.ts";
import { putMark } from "./marks.ts";
import { paceDeals } from "./pace.ts";
import type { UnitOfWork } from "./unit-of-work.ts";
import { deadlineOf, type LoadedVenue, type RoundStream, setWakeup } from "./venue.ts";

/** At a shared table the caller is paid with their command, unless it has been retried this often. Then they wait with the others. */
const OWN_PAYMENT_ATTEMPTS = 3;

function settleUp(
  unit: UnitOfWork,
  { game, venue }: LoadedVenue,
  round: RoundStream,
  payer: WalletId | null,
): Refusal | null {
  const { runtime } = unit;
  const own = dueSeats(game, round.state).find(({ playerId }) => playerId === payer?.playerId);
  if (own && round.state && (game.owner(venue.state) || unit.attempt <= OWN_PAYMENT_ATTEMPTS)) {
    const refusal = appendToRound(unit, game, round, game.payDue(round.state, own.seat));
    if (refusal) return refusal;
    if (dueSeats(game, round.head.state).some(({ seat }) => seat === own.seat)) unit.also(deleteTask(runtime.db, own));
  }
  const dues = dueSeats(game, round.state);
  unit.also(...dues.map((due) => putTask(runtime.db, due)));
  const actor = unit.actor.kind === "staff" ? unit.actor : SYSTEM;
  if (dues.length > 0)
    unit.followUps.push(async () => payDues(runtime, game, dues, actor, await unit.read(game.round, round.id)));
  return null;
}

/**
 * Adds a game's decision to the unit of work: its events, the money that they move, its dues and its wakeup. `payer` is
 * the one wallet that it may move money in: the caller's, or the owner's of a private table or machine.
 */
export function applyChanges(
  unit: UnitOfWork,
  loaded: LoadedVenue,
  changes: Changes,
  payer: WalletId | null,
): Refusal | null {
  const { game, venue } = loaded;
  const before = deadlineOf(loaded);
  if (changes.opens) {
    loaded.open = unit.start(game.round, changes.opens);
    loaded.round = loaded.open;
  }
  venue.append(changes.venue);
  unit.also(...(changes.marks ?? []).map((mark) => putMark(unit.runtime.db, mark)));
  for (const command of changes.money ?? []) {
    const refusal = askAccount(unit, present(payer, "the wallet"), command);
    if (refusal) return refusal;
  }
  if (changes.round.length > 0) {
    const round = present(loaded.round, "the round");
    const refusal =
      appendToRound(unit, game, round, changes.round, loaded.closedToBets) ?? settleUp(unit, loaded, round, payer);
    if (refusal) return refusal;
  }
  setWakeup(unit, venue.id, before, deadlineOf(loaded), game.owner(venue.state)?.playerId);
  return paceDeals(unit, loaded, changes);
}
