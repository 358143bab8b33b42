import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Action } from "../page/action.tsx";
import type { Tab } from "../play/game.ts";
import { balanceNow, UNKNOWN } from "../play/owed.ts";
import { useSession } from "../play/session.ts";
import { useI18n } from "../words/i18n.ts";
import { LANGUAGES, nameOf } from "../words/translations.ts";
import { Masthead } from "./brand.tsx";
import { isFramed, tellParent } from "./frame.ts";
import type { Launch } from "./launch.ts";

const PANELS = ["rules", "history", "limits"] as const;
export type Panel = (typeof PANELS)[number];

interface CasinoButtonProps {
  to: "lobby" | "deposit";
  launch: Launch | null;
  origins: readonly string[];
  look: string;
}

/** In a frame it is for the casino's page to act: going there ourselves would open the casino inside itself. */
export function CasinoButton({ to, launch, origins, look }: CasinoButtonProps): JSX.Element | null {
  const { say } = useI18n();
  const url = launch?.[`${to}Url`];
  if (!url) return null;
  const go = (): void => (isFramed() ? tellParent(origins, { type: to, url }) : location.assign(url));
  return <Action look={look} label={say(`shell.${to}`)} onPress={go} />;
}

interface Props {
  launch: Launch | null;
  tabs: readonly Tab[];
  place: string;
  totalBet: number;
  onPanel(panel: Panel): void;
  onLanguage(language: string): void;
  children: ComponentChildren;
}

function LanguageChoice({ onLanguage }: Pick<Props, "onLanguage">): JSX.Element {
  const { say, language } = useI18n();
  // Arrow keys change a closed menu at every step, and the focus must stay for the next one.
  const isStepping = useRef(false);
  return (
    <select
      aria-label={say("shell.language")}
      value={language}
      onKeyDown={({ key, altKey }) => {
        isStepping.current = !altKey && key !== "Enter" && key !== " ";
      }}
      onKeyUp={() => {
        isStepping.current = false;
      }}
      onChange={({ currentTarget: menu }) => {
        onLanguage(menu.value);
        // While the menu has the focus, the game's keys are not heard.
        if (!isStepping.current) menu.blur();
      }}
    >
      {LANGUAGES.map((each) => (
        <option key={each} value={each} lang={each}>
          {nameOf(each)}
        </option>
      ))}
    </select>
  );
}

export function Header({ launch, tabs, place, totalBet, onPanel, onLanguage, children }: Props): JSX.Element {
  const { say, money } = useI18n();
  const { wallet, games } = useSession();
  const balance = balanceNow(wallet);
  return (
    <Masthead tabs={tabs.map(({ path, name }) => [path, say(name)])} current={place} brand={games.brand}>
      <div class="tools">
        {PANELS.map((panel) => (
          <Action key={panel} look="" label={say(`shell.${panel}`)} onPress={() => onPanel(panel)} />
        ))}
        <CasinoButton to="lobby" launch={launch} origins={games.frameOrigins} look="" />
        <CasinoButton to="deposit" launch={launch} origins={games.frameOrigins} look="" />
        <LanguageChoice onLanguage={onLanguage} />
      </div>
      <dl class="purse">
        <dt>{say(wallet.currency === "FUN" ? "shell.playMoney" : "shell.balance")}</dt>
        <dd class="balance">{balance === null ? UNKNOWN : money(balance)}</dd>
        <dt>{say("shell.totalBet")}</dt>
        <dd class="total-bet">{money(totalBet)}</dd>
      </dl>
      {children}
    </Masthead>
  );
}
