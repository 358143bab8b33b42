import { h, type JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { DECK } from "../../../domain/cards/card.ts";
import { Chip } from "../../drawn/chip.tsx";
import { PlayingCard } from "../../drawn/playing-card.tsx";
import { useI18n } from "../../words/i18n.ts";
import type { DrawingProps, OwnPage } from "./own-page.ts";
import "./felt.css";

/** Any part of a view. Text that names a card, such as "Ks", is drawn as one. */
function Value({ of: value }: { of: unknown }): JSX.Element {
  const card = DECK.find((each) => each === value);
  if (card) return <PlayingCard card={card} />;
  if (typeof value !== "object" || value === null) return <span class="view-text">{String(value ?? "–")}</span>;
  if (Array.isArray(value)) {
    return (
      <div class="view-list">
        {value.map((item, place) => (
          <Value key={place} of={item} />
        ))}
      </div>
    );
  }
  return (
    <dl class="view-record">
      {Object.entries(value).map(([name, part]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value of={part} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface Props extends Pick<DrawingProps, "round" | "stake" | "act"> {
  name: string;
  description?: string;
  page: OwnPage;
}

/** The table with a round on it, as the game's own page draws it, or else as its view has it. */
export function Felt({ name, description, page, ...shown }: Props): JSX.Element {
  const { say, money } = useI18n();
  const [failed] = useErrorBoundary(reportError);
  const Drawing = failed ? undefined : page.default;
  const { round } = shown;
  return (
    <div class="game-room">
      <div class="game-felt" data-drop="felt">
        {Drawing ? (
          <Drawing {...shown} h={h} Card={PlayingCard} Chip={Chip} say={say} money={money} />
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a large view scrolls, and the keyboard must reach it
          <div class="plain-view" tabIndex={0} aria-live="polite">
            <p class="game-name">{name}</p>
            {round ? <Value of={round.view} /> : <p>{description}</p>}
          </div>
        )}
        {round?.status === "voided" && <span class="void-stamp">{say("shell.void")}</span>}
      </div>
    </div>
  );
}
