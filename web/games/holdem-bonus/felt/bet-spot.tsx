import type { ComponentChildren, JSX } from "preact";
import type { SeatView } from "../../../../client/index.ts";
import type { Bets } from "../../../../domain/games/holdem-bonus/payouts.ts";
import { Chip } from "../../../drawn/chip.tsx";
import { useI18n } from "../../../words/i18n.ts";

const TALLEST_STACK = 9;

/** The fewest chips that make an amount, largest at the bottom. What is under the smallest chip shows as one more. */
function chipsFor(amount: number, rack: readonly number[]): number[] {
  const chips: number[] = [];
  for (let rest = amount; rest > 0 && chips.length < TALLEST_STACK; ) {
    const chip = rack.findLast((value) => value <= rest) ?? rest;
    chips.push(chip);
    rest -= chip;
  }
  return chips;
}

function ChipStack({ amount, rack }: { amount: number; rack: readonly number[] }): JSX.Element {
  return (
    <span class="chip-stack">
      {chipsFor(amount, rack).map((value, height) => (
        <span key={`${height}:${value}`} style={{ "--height": height }}>
          <Chip value={value} />
        </span>
      ))}
    </span>
  );
}

interface Props {
  bet: keyof Bets;
  seat: SeatView | null;
  awaited: boolean;
  /** The values of the table's chips, smallest first. */
  rack: readonly number[];
  /** Controls that lie over the spot. */
  children?: ComponentChildren;
}

export function BetSpot({ bet, seat, awaited, rack, children }: Props): JSX.Element {
  const { say, chips } = useI18n();
  const amount = seat?.bets[bet] ?? 0;
  const paid = amount > 0 ? (seat?.payouts?.[bet] ?? null) : null;
  const fate = paid === null ? undefined : paid > amount ? "won" : paid === 0 ? "lost" : "returned";
  return (
    <div class="spot" data-bet={bet} data-awaited={awaited} data-fate={fate}>
      <span class="spot-ring">
        <ChipStack amount={amount} rack={rack} />
        {amount > 0 && <span class="spot-amount">{chips(amount)}</span>}
        {paid !== null && paid > amount && <span class="spot-win">+{chips(paid - amount)}</span>}
      </span>
      <span class="spot-name">{say(`holdem.spot.${bet}`)}</span>
      {children}
    </div>
  );
}
