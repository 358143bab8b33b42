import { roundAggregate, seatOf, takesBets } from "../../../domain/games/holdem-bonus/round.ts";
import { checkCurrency } from "../../../domain/games/holdem-bonus/seating.ts";
import { admits, type TableEvent, tableAggregate } from "../../../domain/games/holdem-bonus/table.ts";
import { viewAtTable, viewTable } from "../../../domain/games/holdem-bonus/table-view.ts";
import { venueIdOf } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { lobbyTopic, type Watchable } from "../../core/game.ts";
import { loadStream } from "../../store/streams.ts";
import { isSharedTableId, NO_SUCH_TABLE, tableAddress } from "./addresses.ts";

const TABLES = "/v1/holdem/tables";

/** Every round changes its table too, which is no news to someone who looks for a seat. */
const SEEN_IN_LOBBY: ReadonlySet<string> = new Set<TableEvent["type"]>([
  "table-opened",
  "table-changed",
  "table-closed",
  "seat-taken",
  "seat-freed",
]);

export const holdemWatchable: Watchable = {
  async topicAt({ db }, wallet, path) {
    if (path === TABLES) return lobbyTopic(wallet.currency);
    if (!path.startsWith(`${TABLES}/`)) return null;
    const address = tableAddress(path.slice(TABLES.length + 1), wallet);
    if (!address?.notFound) return address?.venueId ?? NO_SUCH_TABLE;
    const { state } = await loadStream(db, tableAggregate, address.venueId);
    return state && address.admits?.(state) ? (checkCurrency(state, wallet) ?? address.venueId) : address.notFound;
  },
  async viewOf({ db }, { what, id }, changed, viewers) {
    const tableId = what === "round" ? venueIdOf(id) : id;
    if (!isSharedTableId(tableId)) return null;
    if (what !== "round") {
      const { state, version } = await changed(tableAggregate, id);
      return state && ((viewer) => viewTable(id, state, version, viewer));
    }
    const round = await changed(roundAggregate, id);
    const { state } = round;
    const someMayJoin = state && takesBets(state) && viewers.some(({ playerId }) => !seatOf(state, playerId));
    const table = someMayJoin ? (await loadStream(db, tableAggregate, tableId)).state : null;
    return state && (({ playerId }) => viewAtTable(state, round, table, playerId));
  },
  lobby: {
    lists({ stream }) {
      const { kind, id } = splitStreamName(stream);
      return kind === tableAggregate.kind && isSharedTableId(id);
    },
    async changedBy({ db }, { stream, events }) {
      if (!events.some(({ type }) => SEEN_IN_LOBBY.has(type))) return null;
      const { state } = await loadStream(db, tableAggregate, splitStreamName(stream).id);
      return state && { currency: state.currency, admits: (platform) => admits(state, platform) };
    },
  },
};
