import type { Commit } from "../../domain/commit.ts";
import type { RegisteredGame } from "../../domain/games/games.ts";
import type { Currency, WalletId } from "../../domain/money.ts";
import type { Refusal } from "../../domain/refusal.ts";
import type { Route } from "./http/route.ts";
import type { Runtime } from "./runtime.ts";

/** What a game lets players watch. A topic is a venue's id, which also covers its rounds, or a lobby's. */
export interface Watchable {
  /** The topic behind the path of a GET, if the wallet may read it. Null for a path that is not this game's. */
  topicAt(runtime: Runtime, wallet: WalletId, path: string): Promise<string | Refusal | null>;
  /** For a game with shared tables. */
  lobby?: {
    /** Whether the commit is to a table that a lobby lists. */
    lists(commit: Commit): boolean;
    /** The currency whose lobby looks different after such a commit, if any does. */
    changedBy(runtime: Runtime, commit: Commit): Promise<Currency | null>;
  };
}

export const lobbyTopic = (currency: Currency): string => `lobby/${currency}`;

/** A game as the system is given it: its rules, and what it adds to the API. */
export interface ServedGame {
  rules: RegisteredGame;
  player: readonly Route[];
  staff?: readonly Route[];
  watchable?: Watchable;
  /** Sets up what a newcomer should find under `croupier serve`. */
  openDemo?(runtime: Runtime): Promise<unknown>;
}
