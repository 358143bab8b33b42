import type { JSX } from "preact";
import { holdemRules } from "../../../domain/games/holdem-bonus/rules.ts";
import { RulesText } from "../../play/rules.tsx";
import { useOffer } from "../../play/session.ts";
import { useI18n } from "../../words/speech.ts";
import { BonusTable } from "./felt/printed.tsx";
import { ANTE_PAYS, BET_NAMES } from "./words/felt.ts";
import { HOLDEM_RULES, STEPS } from "./words/rules.ts";
import { HOLDEM } from "./words/table.ts";

const KEYS = [
  ["1 – 5", HOLDEM.chips],
  ["A, B", BET_NAMES.ante, BET_NAMES.bonus],
  ["Enter", HOLDEM.deal, HOLDEM.bet],
  ["−", HOLDEM.check, HOLDEM.fold],
  ["Delete", HOLDEM.clear],
  ["0", HOLDEM.sameBet],
] as const;

export function Rules({ shared = false }: { shared?: boolean }): JSX.Element | null {
  const { say, percent } = useI18n();
  const offer = useOffer("holdem-bonus").ruleSets.find(({ rules }) => (rules === "multiplayer") === shared);
  if (!offer) return null;
  return (
    <RulesText
      steps={STEPS.map((step) => say(step, { antePays: say(ANTE_PAYS[offer.antePaysFrom]) }))}
      returns={[
        [say(HOLDEM_RULES.ofAnte), percent(offer.main.return)],
        [say(HOLDEM_RULES.ofStaked), percent(offer.main.returnOnStaked)],
        [say(BET_NAMES.bonus), percent(offer.bonus.return)],
      ]}
      abandoned={HOLDEM_RULES.abandoned}
      keys={KEYS}
    >
      {shared && <p>{say(HOLDEM_RULES.shared)}</p>}
      <div>
        <BonusTable odds={holdemRules(offer.rulesVersion).bonusOdds} />
      </div>
    </RulesText>
  );
}
