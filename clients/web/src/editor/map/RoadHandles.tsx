import { clamp, cyclicAt, type Point } from "../../maths";
import { distance } from "../table/curve";
import { movePoint, setWidth, splicePoint, widthAt } from "../table/roadShape";
import { roadOf } from "../table/routes";
import type { TableFile } from "../table/tableFile";
import { HANDLE_SCALE, Handle, type HandleProps, offsetFrom } from "./Handle";

const MIN_SPACING_PX = 36 * HANDLE_SCALE;

/** Handles to move and add the road's points, and to widen the selected one. */
export function RoadHandles({ draft, startDrag, unitsPerPx }: HandleProps) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  const road = draft.road.value;
  const { centre, open = road.branch !== undefined } = roadOf(table, road);
  const points = centre.map(([x, y]) => ({ x, y }));
  const selected = selection?.kind === "centre" ? selection.index : -1;
  const gapAfter = (n: number) =>
    distance(cyclicAt(points, n), cyclicAt(points, n + 1)) / unitsPerPx;
  // Where points are dense only some have a handle, and each moves those around it.
  const perimeterPx = points.reduce((total, _, n) => total + gapAfter(n), 0);
  const stride =
    Math.ceil((MIN_SPACING_PX * points.length) / Math.max(perimeterPx, MIN_SPACING_PX * 12)) || 1;
  const startMove = (index: number, at: Point) => (event: PointerEvent) => {
    draft.select({ kind: "centre", index });
    startDrag(event, at, (original, to) =>
      movePoint(original, road, index, to, stride === 1 ? 1 : 2 * stride),
    );
  };
  const insert = (index: number, at: Point) => (event: PointerEvent) => {
    if (event.button) return;
    draft.change(splicePoint(table, road, index, at), "drag");
    startMove(index, at)(event);
  };
  const Line = open || draft.tool.value === "road" ? "polyline" : "polygon";
  return (
    <>
      <Line class="centre-line" points={centre.join(" ")} />
      {points.slice(0, Line === "polygon" ? undefined : -1).map((from, n) => {
        const to = cyclicAt(points, n + 1);
        const at = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
        return (
          stride === 1 &&
          gapAfter(n) > MIN_SPACING_PX && (
            <Handle
              key={n}
              at={at}
              unitsPerPx={unitsPerPx}
              variant="add"
              name={`Add a point after ${n + 1}`}
              onPress={insert(n + 1, at)}
            />
          )
        );
      })}
      {points.map(
        (at, n) =>
          (n === selected || n % stride === 0) && (
            <Handle
              key={n}
              at={at}
              unitsPerPx={unitsPerPx}
              variant={n === selected ? "selected" : n ? "" : "first"}
              name={`Point ${n + 1}`}
              onPress={startMove(n, at)}
            />
          ),
      )}
      {points[selected] && (
        <WidthHandles
          draft={draft}
          startDrag={startDrag}
          unitsPerPx={unitsPerPx}
          points={points}
          index={selected}
        />
      )}
    </>
  );
}

function WidthHandles({
  draft,
  startDrag,
  unitsPerPx,
  points,
  index,
}: HandleProps & { points: Point[]; index: number }) {
  const [before, here, after] = [-1, 0, 1].map((n) => cyclicAt(points, index + n)) as [
    Point,
    Point,
    Point,
  ];
  const across = Math.atan2(after.y - before.y, after.x - before.x) + Math.PI / 2;
  const half = widthAt(draft.table.value, draft.road.value, index) / 2;
  const widen = (original: TableFile, to: Point) =>
    setWidth(original, draft.road.value, index, clamp(2 * distance(here, to), 60, 1200));
  return [-half, half].map((out) => {
    const at = offsetFrom(here, across, out, 0);
    return (
      <Handle
        key={Math.sign(out)}
        at={at}
        unitsPerPx={unitsPerPx}
        variant="size"
        name="Width"
        onPress={(event) => startDrag(event, at, widen)}
      />
    );
  });
}
