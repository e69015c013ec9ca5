import { useMemo } from "preact/hooks";
import type { Road } from "../../draw/road";
import { boxAround } from "../../maths";
import type { RacerInfo } from "../../net/protocol";
import type { Racer } from "../../net/wire";

interface Props {
  road: Road;
  racers: Racer[];
  infos: RacerInfo[];
  myRows: number[];
}

export function Minimap({ road, racers, infos, myRows }: Props) {
  const { box, dot, outline } = useMemo(() => {
    const tight = boxAround(road.points, 0);
    const dot = Math.max(tight.right - tight.left, tight.bottom - tight.top) / 30;
    const points = road.every(road.length / 120).map((along) => road.pose(along));
    const outline = points.map(({ x, y }) => `${x | 0},${y | 0}`).join(" ");
    return { box: boxAround(road.points, dot * 2.5), dot, outline };
  }, [road]);
  const [from, to] = [road.pose(0, -dot * 1.4), road.pose(0, dot * 1.4)];
  const mineLast = [...racers.entries()]
    .filter(([, { out }]) => !out)
    .sort(([a], [b]) => Number(myRows.includes(a)) - Number(myRows.includes(b)));
  return (
    <svg
      class="minimap"
      role="img"
      aria-label="Map of the table"
      viewBox={`${box.left} ${box.top} ${box.right - box.left} ${box.bottom - box.top}`}
    >
      <polygon points={outline} stroke="#1d2140" stroke-width={dot * 2.2} opacity="0.7" />
      <polygon points={outline} stroke="#fff6e3" stroke-width={dot} />
      <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} stroke="#ffd23f" stroke-width={dot * 0.7} />
      {mineLast.map(([row, { x, y }]) => (
        <circle
          key={row}
          cx={x}
          cy={y}
          r={dot * (myRows.includes(row) ? 1.5 : 1)}
          fill={infos[row]?.color}
          stroke={myRows.includes(row) ? "#fff" : "#1d2140"}
          stroke-width={dot * (myRows.includes(row) ? 0.6 : 0.3)}
        />
      ))}
    </svg>
  );
}
