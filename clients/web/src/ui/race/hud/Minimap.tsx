import { t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import type { Road } from "../../../draw/table/roadGeometry";
import { isCrowded } from "../../../fieldSize";
import { boxAround, type Point } from "../../../maths";
import type { RacerInfo } from "../../../net/protocol";
import type { Racer } from "../../../net/wireFormat";
import { CarBadge } from "../../widgets/CarBadge";
import { rowClasses } from "./standingsRows";

interface Props {
  roads: Road[];
  racers: Racer[];
  infos: RacerInfo[];
  myRows: number[];
  /** These have their badges in place of dots, the first on top. */
  mainRows: number[];
  flashing: number[];
}

/** The outline of the route, with a dot or a badge for each car. */
export function Minimap({ roads, racers, infos, myRows, mainRows, flashing }: Props) {
  const { box, dotRadius, outline, marks } = useMemo(() => {
    const points = roads.flatMap((road) => road.points);
    const tight = boxAround(points, 0);
    const dotRadius = Math.max(tight.right - tight.left, tight.bottom - tight.top) / 30;
    const svgPath = (poses: Point[]) =>
      `M${poses.map(({ x, y }) => `${x | 0},${y | 0}`).join(" ")}`;
    const outline = roads.map((road) =>
      svgPath([...road.distancesEvery(dotRadius / 2), road.to].map((along) => road.pose(along))),
    );
    const [main] = roads as [Road];
    const marks = main.drawing.lines.map((along) =>
      svgPath([main.pose(along, -dotRadius * 1.4), main.pose(along, dotRadius * 1.4)]),
    );
    return {
      box: boxAround(points, dotRadius * 2.5),
      dotRadius,
      outline: outline.join(""),
      marks: marks.join(""),
    };
  }, [roads]);
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const longest = Math.max(width, height);
  const radius = dotRadius * (isCrowded({ racers }) ? 0.75 : 1);
  const badge = (row: number) => {
    const [racer, info] = [racers[row], infos[row]];
    if (!racer || !info || racer.out) return null;
    const [left, top] = [(racer.x - box.left) / width, (racer.y - box.top) / height];
    return (
      <span
        key={row}
        class={rowClasses(row, { mine: myRows, flashing })}
        style={{ left: `${100 * left}%`, top: `${100 * top}%` }}
      >
        <CarBadge color={info.color} row={row} />
      </span>
    );
  };
  return (
    <div
      class="minimap"
      role="img"
      aria-label={t`Map of the table`}
      style={{ "--width": width / longest, "--height": height / longest }}
    >
      <svg aria-hidden="true" viewBox={`${box.left} ${box.top} ${width} ${height}`}>
        <path d={outline} stroke="#1d2140" stroke-width={dotRadius * 2.2} opacity="0.7" />
        <path d={outline} stroke="#fff6e3" stroke-width={dotRadius} />
        <path d={marks} stroke="#ffd23f" stroke-width={dotRadius * 0.7} />
        <g stroke="#1d2140" stroke-width={radius * 0.3}>
          {racers.map(
            ({ x, y, out }, row) =>
              !out && (
                <circle key={row} cx={x | 0} cy={y | 0} r={radius} fill={infos[row]?.color} />
              ),
          )}
        </g>
      </svg>
      {[...mainRows].reverse().map(badge)}
    </div>
  );
}
