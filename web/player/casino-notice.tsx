import type { JSX } from "preact";
import { balanceNow, owedText } from "../play/owed.ts";
import { useSession } from "../play/session.ts";
import { OWED } from "../words/owed.ts";
import { useI18n } from "../words/speech.ts";

/** Why the balance is not what the player would expect. */
export function CasinoNotice(): JSX.Element {
  const speech = useI18n();
  const { say, money, time } = speech;
  const { wallet } = useSession();
  const { balance, balanceAt } = wallet;
  const isUnknown = balanceNow(wallet) === null;
  const sentences = [
    owedText(speech, wallet.owed),
    isUnknown && say(OWED.noBalance),
    isUnknown &&
      balance !== null &&
      balanceAt &&
      say(OWED.lastHeard, { amount: money(balance), time: time(balanceAt) }),
  ];
  return (
    <p class="casino-notice" aria-live="polite">
      {sentences.filter(Boolean).join(" ")}
    </p>
  );
}
