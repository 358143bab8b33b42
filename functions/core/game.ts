import type { Commit } from "../../domain/commit.ts";
import type { Games, RegisteredGame } from "../../domain/games/games.ts";
import type { Currency, WalletId } from "../../domain/money.ts";
import type { Refusal } from "../../domain/refusal.ts";
import type { Reader } from "./commands/unit-of-work.ts";
import type { Route } from "./http/route.ts";
import type { Session } from "./keys/sessions.ts";
import type { Runtime } from "./runtime.ts";

/** What a game lets players watch. A topic is a venue's id, which also covers its rounds, or a lobby's. */
export interface Watchable {
  /** The topic behind the path of a GET, if the wallet may read it. Null for a path that is not this game's. */
  topicAt(runtime: Runtime, session: Session, path: string): Promise<string | Refusal | null>;
  /** How each of `viewers` sees what has changed, where a message may carry that. `changed` has the changed stream. */
  viewOf?(
    runtime: Runtime,
    change: { what: string; id: string },
    changed: Reader,
    viewers: readonly WalletId[],
  ): Promise<((viewer: WalletId) => object) | null>;
  /** For a game with shared tables. */
  lobby?: {
    /** Whether the commit is to a table that a lobby lists. */
    lists(commit: Commit): boolean;
    /** Null if no lobby looks different after such a commit. */
    changedBy(runtime: Runtime, commit: Commit): Promise<Listing | null>;
  };
}

/** Who sees a table in their lobby. */
export interface Listing {
  currency: Currency;
  admits(platform: string | undefined): boolean;
}

export const lobbyTopic = (currency: Currency): string => `lobby/${currency}`;

/** A game as the system is given it: its rules, and what it adds to the API. */
export interface ServedGame {
  rules: RegisteredGame;
  /** They run without `runtime.games`, so that a cold start loads no other game. */
  player: readonly Route[];
  staff?: readonly Route[];
  watchable?: Watchable;
  /** Sets up what a newcomer should find under `croupier serve`. */
  openDemo?(runtime: Runtime): Promise<unknown>;
}

/** Stands for the games where they are not loaded. Any use throws, where an empty list would give wrong answers. */
export const GAMES_NOT_LOADED = new Proxy({} as Games, {
  get() {
    throw new Error(
      "A game's own routes run without the list of games. Hand the game itself to the code that needs it.",
    );
  },
});

/** Makes that so on every server, so that no route works locally and fails on Lambda. */
export const withoutGames = (route: Route): Route => ({
  ...route,
  handle: (request, runtime) => route.handle(request, { ...runtime, games: GAMES_NOT_LOADED }),
});
