import { headsUpTableIdOf, SHARED_TABLE_PREFIX } from "../../../domain/games/holdem-bonus/game.ts";
import { HEADS_UP } from "../../../domain/games/holdem-bonus/view.ts";
import type { WalletId } from "../../../domain/money.ts";
import { refuse } from "../../../domain/refusal.ts";
import { isOurId, venueIdOf } from "../../../domain/round.ts";
import type { Address } from "../../features/play/index.ts";

export const NO_SUCH_TABLE = refuse("not-found", "There is no table with this id. List them at /v1/holdem/tables.");

export const isSharedTableId = (id: string): boolean => isOurId(id) && id.startsWith(SHARED_TABLE_PREFIX);

export function tableAddress(id: string, wallet: WalletId): Address | null {
  if (id === HEADS_UP) return { venueId: headsUpTableIdOf(wallet), notFound: null };
  return isSharedTableId(id) ? { venueId: id, notFound: NO_SUCH_TABLE } : null;
}

export function roundAddress(roundId: string, wallet: WalletId): Address | null {
  const venueId = venueIdOf(roundId);
  const table = tableAddress(venueId === headsUpTableIdOf(wallet) ? HEADS_UP : venueId, wallet);
  return table && isOurId(roundId) ? { ...table, roundId } : null;
}
