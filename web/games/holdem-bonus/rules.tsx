import type { JSX } from "preact";
import { holdemRules } from "../../../domain/games/holdem-bonus/rules.ts";
import { RulesText } from "../../play/rules.tsx";
import { useOffer } from "../../play/session.ts";
import { useI18n } from "../../words/i18n.ts";
import { BonusTable } from "./felt/printed.tsx";

const STEPS = [1, 2, 3, 4, 5] as const;
const KEYS = [
  ["1 – 5", "holdem.chips"],
  ["A, B", "holdem.spot.ante", "holdem.spot.bonus"],
  ["Enter", "holdem.deal", "holdem.bet"],
  ["−", "holdem.check", "holdem.fold"],
  ["Delete", "holdem.clear"],
  ["0", "holdem.sameBet"],
] as const;

export function Rules({ shared = false }: { shared?: boolean }): JSX.Element | null {
  const { say, percent } = useI18n();
  const offer = useOffer("holdem-bonus").ruleSets.find(({ rules }) => (rules === "multiplayer") === shared);
  if (!offer) return null;
  return (
    <RulesText
      steps={STEPS.map((step) =>
        say(`holdem.rules.step${step}`, { antePays: say(`holdem.antePays.${offer.antePaysFrom}`) }),
      )}
      returns={[
        [say("holdem.rules.ofAnte"), percent(offer.main.return)],
        [say("holdem.rules.ofStaked"), percent(offer.main.returnOnStaked)],
        [say("holdem.spot.bonus"), percent(offer.bonus.return)],
      ]}
      abandoned={"holdem.rules.abandoned"}
      keys={KEYS}
    >
      {shared && <p>{say("holdem.rules.shared")}</p>}
      {shared && <p>{say("holdem.rules.returned")}</p>}
      <div>
        <BonusTable odds={holdemRules(offer.rulesVersion).bonusOdds} />
      </div>
    </RulesText>
  );
}
