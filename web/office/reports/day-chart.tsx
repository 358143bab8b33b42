import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addDays } from "../../../domain/calendar.ts";
import "./day-chart.css";

const DAY_MS = 86_400_000;
const PLOT = { top: 10, height: 170 };
const LETTER_WIDTH = 7.4;
const DATE_WIDTH = 90;

export interface Scales {
  /** Where a day starts. Days without play keep their room. */
  x(day: string): number;
  dayWidth: number;
  /** What lies beyond the axis is drawn at its end. */
  y(value: number): number;
}

interface Props {
  label: string;
  from: string;
  to: string;
  axis: Axis;
  tickText(tick: number): string;
  children(scales: Scales): ComponentChildren;
}

/** Axes for a figure by day. It is drawn at its real size, so that its text is as large on a phone as on a desk. */
export function DayChart({ label, from, to, axis: { ticks, least, most }, tickText, children }: Props): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(500);
  useLayoutEffect(() => {
    const sizing = new ResizeObserver(([entry]) => entry && setWidth(entry.contentRect.width));
    if (svg.current) sizing.observe(svg.current);
    return () => sizing.disconnect();
  }, []);
  const left = 10 + LETTER_WIDTH * Math.max(...ticks.map((tick) => tickText(tick).length));
  const placeOf = (day: string): number => (Date.parse(day) - Date.parse(from)) / DAY_MS;
  const days = placeOf(to) + 1;
  const dayWidth = (width - left) / days;
  const x = (day: string): number => left + dayWidth * placeOf(day);
  const y = (value: number): number =>
    PLOT.top + (PLOT.height * (most - Math.min(most, Math.max(least, value)))) / (most - least);
  const every = Math.ceil(DATE_WIDTH / dayWidth);
  const named = Array.from({ length: Math.ceil(days / every) }, (_, index) => addDays(from, index * every)).filter(
    (day) => x(day) + dayWidth / 2 + DATE_WIDTH / 3 < width,
  );
  return (
    <svg ref={svg} class="day-chart" height={PLOT.top + PLOT.height + 24} role="img" aria-label={label}>
      {ticks.map((tick) => (
        <g key={tick} class="tick-line">
          <line x1={left} x2={width} y1={y(tick)} y2={y(tick)} />
          <text x={left - 6} y={y(tick) + 4} text-anchor="end">
            {tickText(tick)}
          </text>
        </g>
      ))}
      {named.map((day) => (
        <text key={day} x={x(day) + dayWidth / 2} y={PLOT.top + PLOT.height + 19} text-anchor="middle">
          {day}
        </text>
      ))}
      {children({ x, dayWidth, y })}
    </svg>
  );
}

export interface Axis {
  /** Round figures, about five of them, from the lowest up. */
  ticks: number[];
  least: number;
  most: number;
  /** The distance between two ticks. */
  step: number;
}

export function axisOver(values: readonly number[]): Axis {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  const ticks = Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
  return { ticks, least: first * step, most: (first + steps) * step, step };
}
