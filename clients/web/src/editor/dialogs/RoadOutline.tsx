import { boxAround } from "../../maths";
import type { Pair } from "../table/tableFile";

/** A small picture of a road's line. It needs nothing of the server. */
export function RoadOutline({ points, open }: { points: Pair[]; open?: boolean }) {
  const corners = points.length ? points.map(([x, y]) => ({ x, y })) : [{ x: 0, y: 0 }];
  const { left, top, right, bottom } = boxAround(corners, 0);
  const Line = open ? "polyline" : "polygon";
  return (
    <svg
      class="road-outline"
      aria-hidden="true"
      viewBox={`${left} ${top} ${right - left || 1} ${bottom - top || 1}`}
    >
      <Line points={points.join(" ")} />
    </svg>
  );
}
