import type { Owed, Round, Wallet } from "../../client/index.ts";
import { netOwed } from "../../domain/owed.ts";
import type { I18n } from "../words/i18n.ts";

/** Stands in for a figure that only the casino knows. */
export const UNKNOWN = "–";

/** Null while a casino is not answering, since its last word may no longer be true. */
export const balanceNow = ({ balance, unanswered }: Wallet): number | null => (unanswered ? null : balance);

/** What the player is told of money that waits on their casino. Empty if none does. */
export function owedText({ say, money }: I18n, owed: readonly Owed[] = []): string {
  const net = netOwed(owed);
  const sentences = [
    net !== 0 && say(net > 0 ? "owed.toYou" : "owed.fromYou", { amount: money(Math.abs(net)) }),
    owed.some(({ type }) => type === "unplayed-bet") && say("owed.unplayed"),
  ];
  return sentences.filter(Boolean).join(" ");
}

export const isWinOwed = ({ owed = [] }: Pick<Round, "owed">): boolean => owed.some(({ type }) => type === "win");
