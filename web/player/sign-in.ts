import {
  createGuest,
  type Games,
  listGames,
  type PlayerClient,
  playerClient,
  type Round,
  type Wallet,
} from "../../client/index.ts";
import { loadConfig } from "../page/config.ts";
import { stored } from "../page/storage.ts";
import { endsSession, isConnectionFault } from "../play/explain.ts";
import { hideSeeds } from "../play/fixed.ts";
import { chooseSeed } from "../play/seeds.ts";
import { isFramed } from "./frame.ts";
import { type Launch, mayBeCasinoPlayer } from "./launch.ts";

// A guest has no other way back to a hand, so that token outlasts the tab.
const guest = stored("localStorage", "guest");
const choseGuest = stored("sessionStorage", "chose-guest");

export interface Player {
  kind: "player";
  player: PlayerClient;
  wallet: Wallet;
  /** A guest whose earlier session had lapsed. */
  startedAnew?: true;
}

type Visitor =
  | Player
  | { kind: "round"; player: PlayerClient; round: Round }
  | { kind: "undecided" }
  | { kind: "refused"; error: unknown };

export type Visit = Visitor & { games: Games };

export const chooseGuestPlay = (): void => choseGuest.set("yes");
export const forgetGuest = (): void => guest.set(null);

async function resume(url: string, token: string): Promise<Player> {
  const player = playerClient({ url, token, chooseSeed, hideSeeds });
  return { kind: "player", player, wallet: (await player.wallet()).wallet };
}

async function enterAsGuest(url: string): Promise<Player> {
  const known = guest.get();
  try {
    if (known) return await resume(url, known);
  } catch (error) {
    if (!endsSession(error)) throw error;
  }
  const { token, wallet } = await createGuest({ url });
  guest.set(token);
  return {
    kind: "player",
    player: playerClient({ url, token, chooseSeed, hideSeeds }),
    wallet,
    ...(known && { startedAnew: true }),
  };
}

/** A casino's player never becomes a guest without choosing to. */
async function identify(url: string, launch: Launch | null): Promise<Visitor> {
  if (!launch) return mayBeCasinoPlayer() && !choseGuest.get() ? { kind: "undecided" } : enterAsGuest(url);
  if (!launch.round) return resume(url, launch.token);
  const player = playerClient({ url, token: launch.token });
  return { kind: "round", player, ...(await player.round(launch.round)) };
}

export function currencyOf(visitor: Visitor): string | undefined {
  if (visitor.kind === "round") return visitor.round.currency;
  return visitor.kind === "player" ? visitor.wallet.currency : undefined;
}

/** The link is for another casino than the page's address names. */
export class ForeignLink extends Error {}

/** The address decides who may frame the page, so a token must not play under another platform's. */
function isPageOf(platform: string | null): boolean {
  const named = /^\/v1\/platforms\/([^/]+)\//.exec(location.pathname)?.[1] ?? null;
  return named === platform || (location.pathname === "/" && !isFramed());
}

/** Someone who is refused gets the catalogue too: it has the brand, and the sites that must hear of the refusal. */
export async function signIn(launch: Launch | null): Promise<Visit> {
  const { apiUrl: url } = await loadConfig();
  const visitor = await identify(url, launch).catch((error: unknown): Visitor => {
    if (isConnectionFault(error)) throw error;
    return { kind: "refused", error };
  });
  const games = await listGames({ url, currency: currencyOf(visitor), ...(launch && { token: launch.token }) });
  if (visitor.kind === "refused" || !launch || isPageOf(games.platform)) return { ...visitor, games };
  return { kind: "refused", error: new ForeignLink(), games: await listGames({ url }) };
}
