import type { ComponentChildren, JSX } from "preact";
import type { DeucesWildRound } from "../../../client/index.ts";
import type { DeucesWildRules } from "../../../domain/games/deuces-wild/rules.ts";
import { PlayingCard } from "../../drawn/playing-card.tsx";
import type { Control } from "../../play/control.tsx";
import { useI18n } from "../../words/i18n.ts";
import { PayTable } from "./pay-table.tsx";
import "./machine-screen.css";

export const POSITIONS = [0, 1, 2, 3, 4];

interface Props {
  rules: DeucesWildRules;
  coins: number;
  round: DeucesWildRound | null;
  /** The holds that the player has asked for. Only those that the round has are marked as held. */
  wanted?: readonly number[] | undefined;
  /** Makes the cards buttons. */
  toggles?: readonly Control[] | undefined;
  suggested?: readonly number[] | undefined;
  children?: ComponentChildren;
}

export function MachineScreen({ rules, coins, round, wanted, toggles, suggested, children }: Props): JSX.Element {
  const { say } = useI18n();
  return (
    <div class="screen-frame">
      <div class="screen" data-drawn={round?.status === "settled"}>
        <PayTable rules={rules} coins={coins} lit={round?.coins === coins ? round.category : null} />
        <div class="screen-cards">
          {POSITIONS.map((position) => {
            const saved = round?.held.includes(position) ?? false;
            const held = wanted?.includes(position) ?? saved;
            const toggle = toggles?.[position]?.onPress;
            const card = round?.cards[position] ?? null;
            return (
              <div
                key={position}
                class="screen-card"
                data-held={held === saved ? held : "unsaved"}
                data-suggested={suggested?.includes(position)}
              >
                <span class="held-mark">{held === saved ? held && say("deuces.held") : "…"}</span>
                <button
                  type="button"
                  aria-pressed={held}
                  disabled={!toggles}
                  aria-disabled={!toggle}
                  onClick={toggle || undefined}
                >
                  <PlayingCard key={round?.id} card={card} order={position} wildRank="2" />
                </button>
              </div>
            );
          })}
        </div>
        {children}
        {round?.status === "voided" && <p class="void-stamp">{say("shell.void")}</p>}
      </div>
    </div>
  );
}
