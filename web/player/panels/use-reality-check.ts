import { useEffect, useState } from "preact/hooks";
import type { PlayerClient, ProtectionAnswer } from "../../../client/index.ts";
import { stored, useChoice } from "../../page/storage.ts";

const REMINDER_MINUTES = [15, 30, 60];
const DEFAULT_MINUTES = 60;

export interface Reminder {
  minutes: number;
  choices: number[];
  due: boolean;
  setMinutes(minutes: number): void;
  acknowledge(): void;
}

export function useRealityCheck(
  player: PlayerClient,
  playerId: string,
  session: ProtectionAnswer | undefined,
  longest: number | null,
): Reminder {
  // A player may only shorten what the casino has set.
  const choices = longest === null ? REMINDER_MINUTES : [...REMINDER_MINUTES.filter((each) => each < longest), longest];
  const [minutes, setMinutes] = useChoice("reminder-minutes", choices, longest ?? DEFAULT_MINUTES);
  // Kept for all of a player's tabs, so that a change of game does not repeat a reminder that they have answered.
  const lastSeen = stored("localStorage", `reminded-at.${playerId}`);
  const [seenAt, setSeenAt] = useState(Number(lastSeen.get()) || 0);
  const [due, setDue] = useState(false);
  const [openedAt] = useState(player.now);
  const startedAt = session ? Date.parse(session.realityCheck.startedAt) : openedAt;
  const dueAt = Math.max(startedAt, seenAt) + minutes * 60_000;

  useEffect(() => {
    const timer = setTimeout(() => setDue(true), dueAt - player.now());
    return () => clearTimeout(timer);
  }, [dueAt]);

  return {
    minutes,
    choices,
    due,
    setMinutes,
    acknowledge() {
      lastSeen.set(String(player.now()));
      setSeenAt(player.now());
      setDue(false);
    },
  };
}
