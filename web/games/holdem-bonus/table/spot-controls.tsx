import type { JSX } from "preact";
import { useI18n } from "../../../words/i18n.ts";
import type { TableControls } from "./controls.ts";
import type { OpeningBet } from "./use-table.ts";

interface Props {
  bet: OpeningBet;
  controls: TableControls;
  /** The felt still shows a round that has ended. */
  finished: boolean;
  placed: boolean;
}

export function SpotControls({ bet, controls, finished, placed }: Props): JSX.Element {
  const { say } = useI18n();
  const name = say(`holdem.spot.${bet}`);
  const add = controls.addChip(bet);
  const press = finished ? controls.clearCards : add.onPress;
  const takeBack = controls.takeBack(bet).onPress;
  return (
    <>
      <button
        type="button"
        class="spot-target"
        data-drop={bet}
        aria-label={finished ? say("holdem.clearCards", { bet: name }) : add.label}
        aria-keyshortcuts={add.keys}
        aria-disabled={!press}
        onClick={press || undefined}
        onContextMenu={(event) => {
          event.preventDefault();
          if (takeBack) takeBack();
        }}
      />
      {placed && (
        <button
          type="button"
          class="spot-remove"
          aria-label={say("holdem.remove", { bet: name })}
          aria-disabled={!takeBack}
          onClick={takeBack || undefined}
        >
          ×
        </button>
      )}
    </>
  );
}
