import { useEffect, useRef, useState } from "preact/hooks";
import type { FreeRounds } from "../../client/index.ts";
import type { AnyRound } from "./game.ts";
import { useSession } from "./session.ts";

export interface FreePlay {
  /** While they are `playing` or `over`, no control of the game may stake the player's own money. */
  step: "none" | "offered" | "put-off" | "playing" | "over";
  /** Those that the step is about. */
  grant: FreeRounds | undefined;
  /** The same while the next round is a free one, or they are over. */
  chosen: FreeRounds | undefined;
  play(): void;
  putOff(): void;
  /** Leaves those that are over. */
  leave(): void;
  /** Sends a free round's bet. If that fails, the grant may have expired or been cancelled. */
  bet<Answer>(send: (freeRound: string) => Promise<Answer>): Promise<Answer>;
}

/** The grant that is being played, as it was when `lastRoundId` was the last round. */
interface Seen {
  grant: FreeRounds;
  lastRoundId: string | undefined;
}

/** A grant is no longer listed once it is over, so its last win is known only from the round. */
function atItsEnd({ grant, lastRoundId }: Seen, last: AnyRound | null): FreeRounds {
  const isUncounted = last?.freeRound === grant.id && last.id !== lastRoundId && last.status === "settled";
  return { ...grant, left: 0, won: grant.won + ((isUncounted && "paid" in last && last.paid) || 0) };
}

/** Follows a game's free rounds, and whether the player has chosen to play them. */
export function useFreeRounds(game: string, round: AnyRound | null, lastRound: AnyRound | null): FreePlay {
  const { player } = useSession();
  const [listed, setListed] = useState<{ grants: FreeRounds[]; lastRoundId: string | undefined }>();
  const [chosenId, choose] = useState(round?.freeRound);
  const [isPutOff, setPutOff] = useState(false);
  const [failures, setFailures] = useState(0);
  const seen = useRef<Seen>(undefined);

  // Rounds with the player's own money change no grant, so they cost no read.
  const news = [round, lastRound].map((each) => each?.freeRound && `${each.id}/${each.status}`).join();
  useEffect(() => {
    let isLatest = true;
    const lastRoundId = lastRound?.id;
    player.freeRounds().then(
      ({ items }) => isLatest && setListed({ grants: items.filter((each) => each.game === game), lastRoundId }),
      // The game's own reads tell of a lost connection, and the server checks every free round.
      () => {},
    );
    return () => {
      isLatest = false;
    };
  }, [news, failures]);
  // Another window may have dealt it.
  useEffect(() => {
    if (round?.freeRound) choose(round.freeRound);
  }, [round?.id]);

  const current = listed?.grants.find(({ id }) => id === chosenId);
  if (current) seen.current = { grant: current, lastRoundId: listed?.lastRoundId };
  const last = chosenId !== undefined && seen.current?.grant.id === chosenId ? seen.current : undefined;
  const chosen = current ?? (last && (round ? last.grant : atItsEnd(last, lastRound)));
  const grant = chosen ?? listed?.grants.find(({ left }) => left > 0);

  function stepNow(): FreePlay["step"] {
    if (chosen) return current || round ? "playing" : "over";
    if (!grant || round) return "none";
    return isPutOff ? "put-off" : "offered";
  }

  return {
    step: stepNow(),
    grant,
    chosen,
    play: () => choose(grant?.id),
    putOff() {
      choose(undefined);
      setPutOff(true);
    },
    leave() {
      choose(undefined);
      setPutOff(false);
    },
    async bet(send) {
      try {
        return await send(chosenId ?? "");
      } catch (error) {
        setFailures((count) => count + 1);
        throw error;
      }
    },
  };
}
