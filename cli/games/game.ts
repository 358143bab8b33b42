import type { Option } from "commander";
import type { Card } from "../../domain/cards/card.ts";
import type { Games } from "../../domain/games/games.ts";
import type { SelfPlay } from "../../domain/games/self-play.ts";

export type OddsCommand = "rtp" | "advise" | "simulate";

export interface OddsOptions {
  rules?: string;
  json?: boolean;
}

export interface Simulation {
  terms: { rulesVersion: string; coins?: number };
  playRound: SelfPlay;
}

/** What a game brings to the card commands. Every start loads this, so its odds are imported only when they are used. */
export interface CliGame {
  id: string;
  name: string;
  /** Another name that every command takes for it. */
  alias?: string;
  /** Bets that `rtp` takes in place of a game. */
  sideBets: readonly string[];
  /** Flags that only this game reads, with the commands that have them. */
  flags: readonly { option: Option; commands: readonly OddsCommand[] }[];
  rank(cards: readonly Card[]): { category: string; strength: number };
  odds(): Promise<{
    rtp(options: OddsOptions, gameOrSideBet: string): void;
    advise(options: OddsOptions, cards: Card[]): void;
    simulation(options: OddsOptions, seed: string): Promise<Simulation>;
  }>;
}

/** The games that the commands are given. */
export interface CliGames {
  /** The first is the default of `hand`. */
  all: readonly CliGame[];
  named(idOrAlias: string): CliGame | undefined;
  rules(): Promise<Games>;
}
