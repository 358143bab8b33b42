import type { Games } from "../../client/index.ts";
import { present } from "../../domain/invariant.ts";
import { usePlace } from "../page/address.ts";
import { type Tab, useGames, type WebGame, type WebGames } from "../play/game.ts";
import type { Launch } from "./launch.ts";

type GameTab = Tab & { game: WebGame };

/** A player who was launched into a game gets that game alone: the casino's lobby decides what else they may play. */
function tabsFor(games: WebGames, catalogue: Games, launch: Launch | null): GameTab[] {
  const listed = games.ids.filter((id) => catalogue.games.some(({ game }) => game === id));
  const launched = listed.filter((id) => id === launch?.game);
  const offered = (launched.length > 0 ? launched : listed).map(games.get);
  return offered.flatMap((game) => game.tabs.map((tab) => ({ ...tab, game })));
}

interface Tabs {
  tabs: GameTab[];
  /** The one that the address names, else the launched table's, else the first. */
  tab: GameTab;
  id: string | undefined;
  stopped: boolean;
}

export function useTabs(catalogue: Games, launch: Launch | null): Tabs {
  const [asked, id] = usePlace().path;
  const tabs = tabsFor(useGames(), catalogue, launch);
  const stopped = asked === "stopped";
  const named = tabs.find(({ path }) => path === asked);
  if (named) return { tabs, tab: named, id, stopped };
  const withTables = tabs.find(({ hasTables }) => hasTables);
  if (launch?.tableId && withTables) return { tabs, tab: withTables, id: launch.tableId, stopped };
  return { tabs, tab: present(tabs[0], "a game"), id: undefined, stopped };
}
