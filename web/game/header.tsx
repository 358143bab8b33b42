import type { JSX } from "preact";
import { Masthead } from "../page/masthead.tsx";
import { GAME_NAMES, SHELL } from "../words/shell.ts";
import { LANGUAGE_NAMES, LANGUAGES, type Language, useSpeech } from "../words/speech.ts";
import { useSession } from "./session.ts";

const PANELS = ["rules", "history", "limits"] as const;
export type Panel = (typeof PANELS)[number];

interface Props {
  place: string;
  totalBet: number;
  onPanel(panel: Panel): void;
  onLanguage(language: Language): void;
}

export function Header({ place, totalBet, onPanel, onLanguage }: Props): JSX.Element {
  const { say, money, language } = useSpeech();
  const { wallet } = useSession();
  const tabs = [
    ["holdem", say(SHELL.headsUp)],
    ["tables", say(SHELL.tables)],
    ["deuces-wild", GAME_NAMES["deuces-wild"]],
  ] as const;
  return (
    <Masthead tabs={tabs} current={place}>
      <div class="tools">
        {PANELS.map((panel) => (
          <button key={panel} type="button" onClick={() => onPanel(panel)}>
            {say(SHELL[panel])}
          </button>
        ))}
        <select
          aria-label={say(SHELL.language)}
          value={language}
          onChange={(event) => onLanguage(event.currentTarget.value as Language)}
        >
          {LANGUAGES.map((each) => (
            <option key={each} value={each} lang={each}>
              {LANGUAGE_NAMES[each]}
            </option>
          ))}
        </select>
      </div>
      <dl class="purse">
        <dt>{say(wallet.currency === "FUN" ? SHELL.playMoney : SHELL.balance)}</dt>
        <dd class="balance">{money(wallet.balance)}</dd>
        <dt>{say(SHELL.totalBet)}</dt>
        <dd class="total-bet">{money(totalBet)}</dd>
      </dl>
    </Masthead>
  );
}
