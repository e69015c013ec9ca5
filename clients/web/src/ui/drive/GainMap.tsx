import { t } from "@lingui/core/macro";
import { boxAround, clamp } from "../../maths";
import type { Stretch } from "../../net/protocol";
import { signedSeconds } from "../format";
import { biggest, type GainRun, gainRuns } from "./gainRuns";

/** The map is drawn in a box of this size, so that its lines and text are alike for any table. */
const [WIDTH, HEIGHT, MARGIN] = [200, 130, 10];
const TAG = { width: 42, height: 17, offset: 17 };

type Place = [x: number, y: number];

/** The road, drawn solid where a lap gained on its ghost and in dots where it lost. */
export function GainMap({ stretches }: { stretches: Stretch[] }) {
  const runs = gainRuns(fitted(stretches));
  const road = runs.flatMap(({ points }) => points);
  const [gain, loss] = [biggest(runs, "gained"), biggest(runs, "lost")];
  const [[x, y] = [0, 0], [nextX, nextY] = [0, 0]] = road;
  const heading = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI;
  return (
    <figure class="gain-map">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={t({
          message: "Where you gained and lost",
          comment: "Names a map of where a lap gained and lost time",
        })}
      >
        <path class="road" d={`M${road.join(" ")}`} />
        {runs.map(({ trend, points }, n) => (
          <path key={n} class={trend} d={`M${points.join(" ")}`} />
        ))}
        <path
          class="start"
          d="M-4-6L7 0-4 6z"
          transform={`translate(${x} ${y}) rotate(${heading})`}
        />
        {gain && <Tag run={gain} />}
        {loss && <Tag run={loss} />}
      </svg>
      <figcaption>
        <span class="gained">
          {t({
            message: "Gained",
            context: "time",
            comment: "A map's key: where time was gained on the ghost. Short",
          })}
        </span>
        <span class="lost">
          {t({
            message: "Lost",
            context: "time",
            comment: "A map's key: where time was lost to the ghost. Short",
          })}
        </span>
      </figcaption>
    </figure>
  );
}

/** A run's seconds, signed as the gap is. It stands towards the map's middle, off the road. */
function Tag({ run: { points, gained, trend } }: { run: GainRun }) {
  const [x, y] = points[points.length >> 1] as Place;
  const angle = Math.atan2(HEIGHT / 2 - y, WIDTH / 2 - x);
  const at = [
    clamp(x + Math.cos(angle) * TAG.offset * 1.8, TAG.width / 2, WIDTH - TAG.width / 2),
    clamp(y + Math.sin(angle) * TAG.offset, TAG.height / 2, HEIGHT - TAG.height / 2),
  ] as const;
  return (
    <g class={`tag ${trend}`}>
      <line x1={x} y1={y} x2={at[0]} y2={at[1]} />
      <rect
        x={at[0] - TAG.width / 2}
        y={at[1] - TAG.height / 2}
        width={TAG.width}
        height={TAG.height}
        rx={6}
      />
      <text x={at[0]} y={at[1] + 4.3}>
        {signedSeconds(-gained)}
      </text>
    </g>
  );
}

function fitted(stretches: Stretch[]): Stretch[] {
  const all = stretches.flatMap(({ points }) => points.map(([x, y]) => ({ x, y })));
  const { left, top, right, bottom } = boxAround(all, 1);
  const scale = Math.min(
    (WIDTH - 2 * MARGIN) / (right - left),
    (HEIGHT - 2 * MARGIN) / (bottom - top),
  );
  const place = ([x, y]: Place): Place => [
    WIDTH / 2 + (x - (left + right) / 2) * scale,
    HEIGHT / 2 + (y - (top + bottom) / 2) * scale,
  ];
  return stretches.map(({ points, gained }) => ({ points: points.map(place), gained }));
}
