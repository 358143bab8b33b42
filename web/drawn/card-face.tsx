import type { JSX } from "preact";
import { type Card, type Rank, rankOf, type Suit, suitOf } from "../../domain/cards/card.ts";

const SUIT_PATHS: Record<Suit, string> = {
  s: "M0-10C2-6 9.5-2.5 9.5 2.2 9.5 7 3.4 8 1 4.3Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4.3C-3.4 8-9.5 7-9.5 2.2-9.5-2.5-2-6 0-10Z",
  h: "M0 10C-2 5.5-9.6 1-9.6-4.2-9.6-10.5-1.8-11 0-5.5 1.8-11 9.6-10.5 9.6-4.2 9.6 1 2 5.5 0 10Z",
  d: "M0-10.5Q3.5-4.5 8.2 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.2 0Q-3.5-4.5 0-10.5Z",
  c: "M-2.8-1.8A4.6 4.6 0 1 1 2.8-1.8 4.6 4.6 0 1 1 1 4Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4A4.6 4.6 0 1 1-2.8-1.8Z",
};

/** The heights of the pips, from the card's middle: those in the two side columns, and those between them. */
const PIPS: Partial<Record<Rank, [sides: number[], middle: number[]]>> = {
  2: [[], [-30, 30]],
  3: [[], [-32, 0, 32]],
  4: [[-30, 30], []],
  5: [[-30, 30], [0]],
  6: [[-32, 0, 32], []],
  7: [[-32, 0, 32], [-16]],
  8: [
    [-32, 0, 32],
    [-16, 16],
  ],
  9: [[-36, -12, 12, 36], [0]],
  T: [
    [-36, -12, 12, 36],
    [-24, 24],
  ],
};

const HEADWEAR: Partial<Record<Rank, string>> = {
  K: "M-10-31-13-44-6-38 0-46 6-38 13-44 10-31Z",
  Q: "M-9-31Q-13-37-10-41Q-6-36-4-39L0-45 4-39Q6-36 10-41Q13-37 9-31Z",
  J: "M-11-30Q-14-40-2-40H6Q10-46 17-44Q11-41 11-37V-30Z",
};

export function Pip({ suit, x, y, size }: { suit: Suit; x: number; y: number; size: number }): JSX.Element {
  return <path d={SUIT_PATHS[suit]} transform={`translate(${x} ${y}) scale(${size})`} />;
}

function Figure({ rank, suit }: { rank: Rank; suit: Suit }): JSX.Element {
  return (
    <>
      <path
        class={rank === "K" ? "ink-silver" : "ink-hair"}
        d={`M-9-32H9Q14-24 ${rank === "Q" ? "14-10H-14" : "11-18H-11"}Q-14-24-9-32Z`}
      />
      <path d="M-23 0Q-22-13-7-16H7Q22-13 23 0Z" />
      <path class="ink-navy" d="M-9-16H9L5 0H-5Z" />
      <path class="ink-trim" d="M-10-15-5 0M10-15 5 0M-17-11-14 0M17-11 14 0" />
      <ellipse class="ink-skin" cy="-24" rx="7.5" ry="9.5" />
      {rank === "K" && <path class="ink-silver" d="M-7.5-23Q0-19 7.5-23Q7-12 0-9Q-7-12-7.5-23Z" />}
      <path class="ink-line" d="M-4.5-26h2.5M2-26h2.5M-1.8-19q1.8 1 3.6 0" />
      <path class="ink-gold" d={HEADWEAR[rank]} />
      <Pip suit={suit} x={-17} y={-25} size={0.42} />
    </>
  );
}

function Middle({ rank, suit }: { rank: Rank; suit: Suit }): JSX.Element {
  if (rank === "A") return <Pip suit={suit} x={0} y={0} size={2.5} />;
  const pips = PIPS[rank];
  if (!pips) {
    return (
      <>
        <rect class="ink-panel" x="-24" y="-49" width="48" height="98" rx="3" />
        <Figure rank={rank} suit={suit} />
        <g transform="rotate(180)">
          <Figure rank={rank} suit={suit} />
        </g>
      </>
    );
  }
  const [sides, middle] = pips;
  const size = sides.length > 2 ? 0.82 : 0.95;
  const places = [...sides.flatMap((y) => [-15, 15].map((x) => ({ x, y }))), ...middle.map((y) => ({ x: 0, y }))];
  return (
    <>
      {places.map(({ x, y }) => (
        <g key={`${x},${y}`} transform={`translate(${x} ${y}) rotate(${y > 0 ? 180 : 0})`}>
          <Pip suit={suit} x={0} y={0} size={size} />
        </g>
      ))}
    </>
  );
}

/** Holds two drawings. The style sheet shows the plain one where the card is too small for pips. */
export function CardFace({ card }: { card: Card }): JSX.Element {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const index = rank === "T" ? "10" : rank;
  return (
    <svg class={`card-face suit-${suit}`} viewBox="-50 -70 100 140" aria-hidden="true">
      <g class="face-full">
        {[0, 180].map((turn) => (
          <g key={turn} transform={`rotate(${turn})`}>
            <text x="-36" y="-45" textLength={rank === "T" ? 23 : undefined} lengthAdjust="spacingAndGlyphs">
              {index}
            </text>
            <Pip suit={suit} x={-36} y={-32} size={0.7} />
          </g>
        ))}
        <Middle rank={rank} suit={suit} />
      </g>
      <g class="face-plain">
        <text x="-42" y="-14">
          {index}
        </text>
        <Pip suit={suit} x={12} y={31} size={2.9} />
      </g>
    </svg>
  );
}
