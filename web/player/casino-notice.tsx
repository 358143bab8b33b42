import type { JSX } from "preact";
import { balanceNow, owedText } from "../play/owed.ts";
import { useSession } from "../play/session.ts";
import { useI18n } from "../words/i18n.ts";

/** Why the balance is not what the player would expect. */
export function CasinoNotice(): JSX.Element {
  const i18n = useI18n();
  const { say, money, time } = i18n;
  const { wallet } = useSession();
  const { balance, balanceAt } = wallet;
  const isUnknown = balanceNow(wallet) === null;
  const sentences = [
    wallet.moreOwed ? say("owed.many") : owedText(i18n, wallet.owed),
    isUnknown && say("owed.noBalance"),
    isUnknown &&
      balance !== null &&
      balanceAt &&
      say("owed.lastHeard", { amount: money(balance), time: time(balanceAt) }),
  ];
  return (
    <p class="casino-notice" aria-live="polite">
      {sentences.filter(Boolean).join(" ")}
    </p>
  );
}
