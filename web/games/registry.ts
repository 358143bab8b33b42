import type { GameId } from "../../client/index.ts";
import { type WebGame, webGames } from "../play/game.ts";
import { deucesWild } from "./deuces-wild/entry.tsx";
import { holdem } from "./holdem-bonus/entry.tsx";

export const GAMES = webGames({ "holdem-bonus": holdem, "deuces-wild": deucesWild } satisfies Record<GameId, WebGame>);
