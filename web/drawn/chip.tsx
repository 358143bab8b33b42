import type { JSX } from "preact";
import { type I18n, useI18n } from "../words/i18n.ts";
import "./chip.css";

// In English, since other languages' words for a thousand do not fit on a chip.
const { format: short } = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

/** The usual values have the usual colours, in the style sheet. Any other gets a hue of its own. */
const hueOf = (value: number): number => Math.round(Math.log10(value) * 550) % 360;

export function chipFace({ decimals, number }: I18n, value: number): string {
  const decimalMark = number(0, 1).charAt(1);
  return short(value / 10 ** decimals).replace(".", decimalMark);
}

export function Chip({ value }: { value: number }): JSX.Element {
  const face = chipFace(useI18n(), value);
  return (
    <svg class="chip" data-value={value} style={{ "--hue": hueOf(value) }} viewBox="-50 -50 100 100" aria-hidden="true">
      <circle class="chip-clay" r="50" />
      <circle class="chip-edge" r="43.5" pathLength="24" />
      <circle class="chip-inlay" r="31" />
      <circle class="chip-ring" r="34" pathLength="48" />
      <text y="1" font-size={Math.min(36, 80 / face.length)}>
        {face}
      </text>
    </svg>
  );
}
