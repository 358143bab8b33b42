import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Games, PlayerClient, Wallet } from "../../client/index.ts";

/** What every part of the game page shares. */
export interface Session {
  player: PlayerClient;
  games: Games;
  wallet: Wallet;
  showWallet(wallet: Wallet): void;
  refreshWallet(): void;
  /** Shows an error as a sentence, or takes the last one away. */
  report(error: unknown): void;
  setOnline(online: boolean): void;
  setStake(stake: Stake): void;
  openRound(id: string): void;
}

/** What the player has on the table or machine in view. */
export interface Stake {
  total: number;
  inHand: boolean;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("There is no session above this component");
  return session;
}
