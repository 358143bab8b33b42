import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RoundStatus } from "../../client/index.ts";
import { useGames } from "../play/game.ts";
import { balanceNow } from "../play/owed.ts";
import type { Session, Stake } from "../play/session.ts";

type Balance = { balance: number | null; meter: number; currency: string; decimals: number };

type Message =
  | ({ type: "ready" | "balance" } & Balance)
  | { type: "round-started"; roundId: string; game: string }
  | { type: "round-ended"; roundId: string; game: string; status: RoundStatus; staked: number; paid: number }
  | { type: "lobby" | "deposit"; url: string }
  | { type: "session-expired" };

export const isFramed = (): boolean => parent !== window;

function isAmong(origins: readonly string[], origin: string): boolean {
  return origins.some((allowed) => {
    const [start = "", end] = allowed.split("*");
    return end === undefined ? origin === allowed : origin.startsWith(start) && origin.endsWith(end);
  });
}

/** The browser drops each copy that is addressed to another origin than the parent's. */
export function tellParent(origins: readonly string[], message: Message): void {
  if (!isFramed()) return;
  // Where the browser names the parent, this spares its console a warning for every other origin.
  const named = location.ancestorOrigins?.[0];
  // A message cannot be addressed to a wildcard, but the browser has let only those sites frame the page.
  const unnamed = origins.some((each) => each.includes("*")) ? ["*"] : origins;
  const targets = named && isAmong(origins, named) ? [named] : unnamed;
  for (const origin of targets) parent.postMessage({ source: "croupier", ...message }, origin);
}

/** Heard from the page's start, before it knows which sites may command it. */
let lastPauseOrResume: MessageEvent | undefined;
addEventListener("message", (event) => {
  if (event.source === parent && ["pause", "resume"].includes(event.data?.type)) lastPauseOrResume = event;
});

/** Takes the parent's commands, and returns whether it has paused the game. */
export function useParentCommands(origins: readonly string[], refreshWallet: () => void): boolean {
  const isCommand = ({ source, origin, data }: MessageEvent, type: string): boolean =>
    isFramed() && source === parent && isAmong(origins, origin) && data?.type === type;
  const isPaused = (): boolean => lastPauseOrResume !== undefined && isCommand(lastPauseOrResume, "pause");
  const [paused, setPaused] = useState(isPaused);
  useLayoutEffect(() => {
    const hear = (event: MessageEvent): void => {
      if (isCommand(event, "refresh-balance")) refreshWallet();
      setPaused(isPaused());
    };
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);
  return paused;
}

/** Tells the parent of the balance, and of each of the player's rounds. `place` is where the stake was seen. */
export function useParentNews({ games, wallet }: Session, stake: Stake, place: string): void {
  const tell = (message: Message): void => tellParent(games.frameOrigins, message);
  const { meter, currency } = wallet;
  const balance = balanceNow(wallet);
  const funds = { balance, meter, currency, decimals: games.decimals[currency] ?? 2 };
  useEffect(() => tell({ type: "ready", ...funds }), []);
  useEffect(() => {
    if (balance !== null) tell({ type: "balance", ...funds });
  }, [balance, meter]);

  const open = useRef(new Map<string, { roundId: string; game: string }>()).current;
  const webGames = useGames();
  const { round, lastRound } = stake;
  useEffect(() => {
    const known = open.get(place);
    if (known?.roundId === round?.id) return;
    open.delete(place);
    if (known) {
      // A round in which the bet was taken back is not the player's last.
      const ended = lastRound?.id === known.roundId ? lastRound : null;
      const own =
        ended &&
        webGames
          .get(ended.game)
          .seatsOf(ended)
          .find(({ you }) => you);
      const status = own ? ended.status : "cancelled";
      tell({ type: "round-ended", ...known, status, staked: own?.staked ?? 0, paid: own?.paid ?? 0 });
    }
    if (!round) return;
    const started = { roundId: round.id, game: round.game };
    open.set(place, started);
    tell({ type: "round-started", ...started });
  }, [stake]);

  useEffect(() => {
    if (!lastRound || lastRound.id !== stake.endedAtOnce) return;
    const { id: roundId, game, status } = lastRound;
    const [own] = webGames.get(game).seatsOf(lastRound);
    tell({ type: "round-started", roundId, game });
    tell({ type: "round-ended", roundId, game, status, staked: own?.staked ?? 0, paid: own?.paid ?? 0 });
  }, [stake.endedAtOnce]);
}
