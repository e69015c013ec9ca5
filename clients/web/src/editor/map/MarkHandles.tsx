import type { Point } from "../../maths";
import { changeStretch, setTimeline } from "../table/marks";
import { curveOf, roadOf, routeOf } from "../table/routes";
import { STRETCH_KINDS, type Stretch, type StretchKind } from "../table/tableFile";
import { HANDLE_SCALE, Handle, type HandleProps, offsetFrom } from "./Handle";

/** Above the road, so that a point's handle does not cover it. */
const TIMELINE_LIFT_PX = 15 * HANDLE_SCALE;

function pathThrough(points: Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

/** A line along each of the route's other roads, which a click makes the one to edit. */
export function OtherRoads({ draft }: HandleProps) {
  const [table, { route, branch }] = [draft.table.value, draft.road.value];
  const branches = routeOf(table, route).branches ?? [];
  return [undefined, ...branches.keys()].map((other) => {
    if (other === branch) return null;
    const key = { route, branch: other };
    const curve = curveOf(table, key);
    return (
      <polyline
        key={other ?? "main"}
        class="other-road"
        data-name={other === undefined ? "Main road" : branches[other]?.name}
        points={pathThrough(curve.pointsBetween(0, curve.length - 1))}
        onPointerDown={() => draft.chooseRoad(key)}
      />
    );
  });
}

/** A line to slide for each stretch of the road, and handles on its ends and on sector lines. */
export function MarkHandles({ draft, startDrag, unitsPerPx }: HandleProps) {
  const [table, key, selection] = [draft.table.value, draft.road.value, draft.selection.value];
  const [road, curve] = [roadOf(table, key), curveOf(table, key)];
  const alongAt = (place: Point) => Math.round(curve.within(curve.nearestDistance(place)));

  const stretchHandles = (kind: StretchKind, { start, end }: Stretch, index: number) => {
    const selected = selection?.kind === kind && selection.index === index;
    const slide = (event: PointerEvent) => {
      draft.select({ kind, index });
      startDrag(event, curve.pointAt(start), (original, to) => {
        const slid = {
          start: alongAt(to),
          end: Math.round(curve.within(end + alongAt(to) - start)),
        };
        return changeStretch(original, key, kind, index, slid);
      });
    };
    const ends = Object.entries(selected ? { start, end } : {});
    return (
      <g key={`${kind}${index}`}>
        <polyline
          class={`stretch ${kind}${selected ? " selected" : ""}`}
          data-name={`${kind} ${index + 1}`}
          points={pathThrough(curve.pointsBetween(start, end))}
          onPointerDown={slide}
        />
        {ends.map(([name, along]) => (
          <Handle
            key={name}
            at={curve.pointAt(along)}
            unitsPerPx={1.5 * unitsPerPx}
            variant="size"
            name={`Its ${name}`}
            onPress={(event) =>
              startDrag(event, curve.pointAt(along), (original, to) =>
                changeStretch(original, key, kind, index, { [name]: alongAt(to) }),
              )
            }
          />
        ))}
      </g>
    );
  };

  const timelineHandle = (along: number, index: number) => {
    const drag = (event: PointerEvent) => {
      draft.select({ kind: "timelines", index });
      startDrag(event, curve.pointAt(along), (original, to) => {
        const [moved, newIndex] = setTimeline(original, key, index, alongAt(to));
        draft.select({ kind: "timelines", index: newIndex });
        return moved;
      });
    };
    const selected = selection?.kind === "timelines" && selection.index === index;
    return (
      <Handle
        key={index}
        at={offsetFrom(curve.pointAt(along), 0, 0, -TIMELINE_LIFT_PX * unitsPerPx)}
        unitsPerPx={unitsPerPx}
        variant={selected ? "selected" : "timeline"}
        name={`Sector line ${index + 1}`}
        onPress={drag}
      />
    );
  };

  return (
    <>
      {STRETCH_KINDS.flatMap((kind) => road[kind]?.map((each, n) => stretchHandles(kind, each, n)))}
      {road.timelines?.map(timelineHandle)}
    </>
  );
}
