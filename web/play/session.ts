import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GameId, Games, PlayerClient, Protection, Wallet } from "../../client/index.ts";
import { present } from "../../domain/invariant.ts";
import type { Phrase } from "../words/catalogue.ts";
import type { AnyRound } from "./game.ts";
import type { Settling } from "./use-settling.ts";

/** What every part of the game page shares. */
export interface Session {
  player: PlayerClient;
  games: Games;
  wallet: Wallet;
  showWallet(wallet: Wallet): void;
  refreshWallet(): void;
  /** Undefined until it has been read. */
  protection: Protection | undefined;
  /** The casino's page has asked for no new bet. */
  paused: boolean;
  settling: Settling;
  /** Shows a sentence or an error, or takes the last one away. */
  report(error: unknown): void;
  /** Says what the player is waiting for, until the function that it returns is called. */
  showWait(phrase: Phrase): () => void;
  setOnline(online: boolean): void;
  setStake(stake: Stake): void;
  openRound(id: string): void;
}

/** What the player has on the table or machine in view. */
export interface Stake {
  total: number;
  /** The open round that has their money in it. */
  round: AnyRound | null;
  lastRound: AnyRound | null;
  /** The id of the last round, if this page's bet ended it, so that it was never seen open. */
  endedAtOnce?: string | undefined;
  /** What becomes of that round if they stay away, as a sentence. */
  ifAway: string | null;
}

export const SessionContext = createContext<Session | null>(null);
export const useSession = (): Session => present(useContext(SessionContext), "a session above this component");

type Offer<Id> = Extract<Games["games"][number], { game: Id }>;

/** A game's entry in the server's catalogue. */
export function useOffer<Id extends GameId>(id: Id): Offer<Id> {
  const offer = useSession().games.games.find((each): each is Offer<Id> => each.game === id);
  return present(offer, `the game ${id}`);
}
