import type { GameId, Games, PackageListing } from "../../client/index.ts";
import type { WebGame, WebGames } from "../play/game.ts";
import { deucesWild } from "./deuces-wild/entry.tsx";
import { holdem } from "./holdem-bonus/entry.tsx";
import { packagedGame } from "./packaged/entry.tsx";

const BUILT_IN = { "holdem-bonus": holdem, "deuces-wild": deucesWild } satisfies Record<GameId, WebGame>;

/** Any game that is not built in is a package's. */
export function webGames(catalogue: Games | undefined, { ownPages }: { ownPages: boolean }): WebGames {
  const known = new Map<string, WebGame>(Object.entries(BUILT_IN));
  const listed: readonly { game: string }[] = catalogue?.games ?? [];
  const packages = listed.filter((each): each is PackageListing => !known.has(each.game));
  const ids = [...known.keys(), ...packages.map(({ game }) => game)];
  function get(id: string): WebGame {
    const listing = packages.find(({ game }) => game === id);
    const game = known.get(id) ?? packagedGame(id, { listing, ownPage: ownPages });
    // Kept, since a component that is made anew loses its state.
    known.set(id, game);
    return game;
  }
  return { ids, get, nameOf: (id) => get(id).name };
}
