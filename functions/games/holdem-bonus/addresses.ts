import { headsUpTableIdOf, SHARED_TABLE_PREFIX } from "../../../domain/games/holdem-bonus/game.ts";
import { admits, type Table } from "../../../domain/games/holdem-bonus/table.ts";
import { HEADS_UP } from "../../../domain/games/holdem-bonus/view.ts";
import { refuse } from "../../../domain/refusal.ts";
import { isOurId, venueIdOf } from "../../../domain/round.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Address } from "../../features/play/index.ts";

export const NO_SUCH_TABLE = refuse("not-found", "There is no table with this id. List them at /v1/holdem/tables.");

export const isSharedTableId = (id: string): boolean => isOurId(id) && id.startsWith(SHARED_TABLE_PREFIX);

export function tableAddress(id: string, session: Session): Address | null {
  if (id === HEADS_UP) return { venueId: headsUpTableIdOf(session), notFound: null };
  if (!isSharedTableId(id)) return null;
  return { venueId: id, notFound: NO_SUCH_TABLE, admits: (table: Table) => admits(table, session.platform) };
}

export function roundAddress(roundId: string, session: Session): Address | null {
  const venueId = venueIdOf(roundId);
  const table = tableAddress(venueId === headsUpTableIdOf(session) ? HEADS_UP : venueId, session);
  return table && isOurId(roundId) ? { ...table, roundId } : null;
}
