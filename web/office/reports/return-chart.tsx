import type { JSX } from "preact";
import type { RtpReport } from "../../../client/index.ts";
import { useGames } from "../../play/game.ts";
import { Status } from "../parts/cells.tsx";
import { count, percent } from "../parts/format.ts";
import { type Axis, axisOver, DayChart, type Scales } from "./day-chart.tsx";
import "./return-chart.css";

type Line = RtpReport["lines"][number];
type Point = Line["days"][number]["cumulative"] & { day: string };

/** After a few rounds luck could explain many times the stake, or less than nothing. That would flatten all else. */
const BAND_SHOWN = { lowest: 0, highest: 2 };

/** The first days' bands are far wider than the last, so the scale follows the last. */
function axisFor({ lowest, highest, theoretical }: Line, points: readonly Point[]): Axis {
  const band = [Math.max(lowest, BAND_SHOWN.lowest), Math.min(highest, BAND_SHOWN.highest)];
  return axisOver([...band, theoretical, ...points.map(({ actual }) => actual)]);
}

function Curves({ points, x, y, dayWidth }: Scales & { points: readonly Point[] }): JSX.Element {
  // A figure holds until the next day with play.
  const steps = (field: "lowest" | "highest" | "theoretical"): string[] =>
    points.flatMap((point, place) => {
      const next = points[place + 1];
      return [x(point.day), next ? x(next.day) : x(point.day) + dayWidth].map((edge) => `${edge},${y(point[field])}`);
    });
  const middle = (day: string): number => x(day) + dayWidth / 2;
  return (
    <g class="return-chart">
      <polygon class="band" points={[...steps("highest"), ...steps("lowest").reverse()].join(" ")} />
      <polyline class="theory" points={steps("theoretical").join(" ")} />
      <polyline class="actual" points={points.map(({ day, actual }) => `${middle(day)},${y(actual)}`).join(" ")} />
      {points.map(({ day, actual, status }) => (
        <circle key={day} cx={middle(day)} cy={y(actual)} r={dayWidth < 7 ? 1.5 : 3.5} data-status={status}>
          <title>{`${day}: ${percent(actual)}`}</title>
        </circle>
      ))}
    </g>
  );
}

export function ReturnChart({ line }: { line: Line }): JSX.Element {
  const game = useGames().get(line.game);
  const name = game.lineName?.(line) ?? game.name;
  const points = line.days.map(({ day, cumulative }) => ({ day, ...cumulative }));
  const [first, last] = [points[0], points.at(-1)];
  const axis = axisFor(line, points);
  const decimals = Math.max(0, Math.ceil(-Math.log10(100 * axis.step) - 1e-9));
  const beyond = line.lowest < axis.least || line.highest > axis.most;
  return (
    <figure class="return-line stack">
      <figcaption class="row heading">
        <b>{name}</b>
        <Status of={line.status} />
      </figcaption>
      {first && last && (
        <DayChart
          label={`${name}: actual return by day, with its tolerance band`}
          from={first.day}
          to={last.day}
          axis={axis}
          tickText={(tick) => `${count(100 * tick, decimals)}%`}
        >
          {(scales) => <Curves points={points} {...scales} />}
        </DayChart>
      )}
      <ul class="legend">
        <li data-for="actual">
          Actual over {count(line.rounds)} {line.rounds === 1 ? "round" : "rounds"}: {percent(line.actual)}
        </li>
        <li data-for="theory">Theory: {percent(line.theoretical)}</li>
        <li data-for="band">
          Tolerance: {percent(line.lowest)} to {percent(line.highest)}
          {beyond && ", which goes beyond the chart"}
        </li>
      </ul>
      <p class="muted">{line.detail}</p>
    </figure>
  );
}
