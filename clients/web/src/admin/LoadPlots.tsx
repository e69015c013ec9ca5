import { useEffect, useState } from "preact/hooks";
import type { Load, NodeLoad } from "../net/protocol";

const MOST_READINGS = 90;
const COLORS = ["#ffd23f", "#4ade80", "#6fb3ff", "#f277bd", "#f27d2a", "#25c4cf"];

interface Measure {
  title: string;
  unit: string;
  /** The top of the plot, unless a value is higher. */
  top: number;
  of(now: NodeLoad, before: NodeLoad): number;
}

const MEASURES: Measure[] = [
  { title: "People", unit: "", top: 10, of: (now) => now.sockets },
  { title: "Races", unit: "", top: 4, of: (now) => now.races },
  {
    title: "CPU",
    unit: "%",
    top: 100,
    of: (now, before) =>
      (100 * (now.cpu_seconds - before.cpu_seconds)) / (now.clock_seconds - before.clock_seconds),
  },
  {
    title: "Tick lateness",
    unit: " ms",
    top: 8,
    of: (now, before) =>
      (1000 * (now.lateness_seconds - before.lateness_seconds)) / (now.ticks - before.ticks),
  },
];

/** A line for each node, over the readings since this was first shown. */
export function LoadPlots({ load }: { load: Load }) {
  const [readings, setReadings] = useState<Load[]>([]);
  useEffect(() => setReadings((earlier) => [...earlier, load].slice(-MOST_READINGS)), [load]);
  const nodes = load.nodes.map(({ node }) => node).sort();
  const valuesOf = (name: string, measure: Measure) => {
    const own = readings.flatMap(({ nodes }) => nodes.filter(({ node }) => node === name));
    const values = own.slice(1).map((now, n) => measure.of(now, own[n] as NodeLoad));
    return values.filter((value) => value >= 0 && Number.isFinite(value)); // a restart resets counters
  };
  return (
    <>
      <div class="plots">
        {MEASURES.map((measure) => (
          <Plot
            key={measure.title}
            measure={measure}
            lines={nodes.map((name) => valuesOf(name, measure))}
          />
        ))}
      </div>
      <p class="row secondary-text">
        {nodes.map((name, n) => (
          <span key={name} style={{ color: COLORS[n % COLORS.length] }}>
            {name}
          </span>
        ))}
        {load.silent.map((name) => (
          <b key={name} class="error-message">
            {name} is not answering
          </b>
        ))}
      </p>
    </>
  );
}

function Plot({ measure, lines }: { measure: Measure; lines: number[][] }) {
  const top = Math.ceil(Math.max(measure.top, ...lines.flat()));
  const width = Math.max(10, ...lines.map(({ length }) => length - 1));
  const latest = lines.flatMap((line) => line.slice(-1));
  const shown = measure.unit
    ? Math.max(...latest).toFixed(1)
    : latest.reduce((sum, value) => sum + value, 0);
  const pointsOf = (line: number[]) =>
    line.map((value, n) => `${width - line.length + n + 1},${top - value}`).join(" ");
  return (
    <figure>
      <figcaption class="row space-between">
        <span class="secondary-text">{measure.title}</span>
        <b>{latest.length ? `${shown}${measure.unit}` : "…"}</b>
      </figcaption>
      <svg
        viewBox={`0 0 ${width} ${top}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${measure.title}, from 0 to ${top}${measure.unit}`}
      >
        {lines.map((line, n) => (
          <polyline key={n} points={pointsOf(line)} stroke={COLORS[n % COLORS.length]} />
        ))}
      </svg>
    </figure>
  );
}
