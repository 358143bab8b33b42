import {
  createGuest,
  type Games,
  listGames,
  type PlayerClient,
  playerClient,
  type Wallet,
} from "../../client/index.ts";
import { reloadOnNewToken, takeToken } from "../page/address.ts";
import { loadConfig } from "../page/config.ts";
import { memory } from "../page/memory.ts";
import { endsSession } from "./explain.ts";
import { chooseSeed } from "./seed-book.ts";

// A casino's token ends with its tab. A guest has no other way back to a hand, so that token is kept.
const launched = memory("sessionStorage", "launch");
const guest = memory("localStorage", "guest");

export interface Arrival {
  player: PlayerClient;
  games: Games;
  wallet: Wallet;
}

export function acceptLaunchUrl(): void {
  const token = takeToken();
  if (token) launched.set(token);
  reloadOnNewToken(launched.set);
}

export const isGuest = (): boolean => launched.get() === null;

export function startAsNewGuest(): void {
  guest.set(null);
  location.reload();
}

async function resume(url: string, token: string): Promise<Omit<Arrival, "games">> {
  const player = playerClient({ url, token, chooseSeed });
  return { player, wallet: (await player.wallet()).wallet };
}

/** A casino's player never becomes a guest unnoticed: only a guest's lapsed token is replaced. */
async function identify(url: string): Promise<Omit<Arrival, "games">> {
  const known = launched.get() ?? guest.get();
  try {
    if (known) return await resume(url, known);
  } catch (error) {
    if (!isGuest() || !endsSession(error)) throw error;
  }
  const { token, wallet } = await createGuest({ url });
  guest.set(token);
  return { player: playerClient({ url, token, chooseSeed }), wallet };
}

export async function signIn(): Promise<Arrival> {
  const { apiUrl: url } = await loadConfig();
  const [identity, games] = await Promise.all([identify(url), listGames({ url })]);
  return { ...identity, games };
}
