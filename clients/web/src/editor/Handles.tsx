// What can be taken hold of on the map.

import { clamp, cycle, type Point, wrapAngle } from "../maths";
import type { Draft } from "./draft";
import {
  changePart,
  drawable,
  type FilePart,
  KINDS,
  type Kind,
  movePoint,
  partsOf,
  type Selection,
  setWidth,
  splicePoint,
  type Table,
  widthAt,
  withEdge,
} from "./table";

/** Starts a drag. `move` is given the table as it was, and where the handle has got to. */
export type Grab = (
  event: PointerEvent,
  from: Point,
  move: (table: Table, to: Point) => Table,
) => void;

interface Props {
  draft: Draft;
  grab: Grab;
  /** The table's units in a pixel. */
  unit: number;
}

const CLOSEST_PX = 36;

function Knob({
  at,
  unit,
  look,
  name,
  press,
}: {
  at: Point;
  unit: number;
  look: string;
  name: string;
  press(event: PointerEvent): void;
}) {
  return (
    <circle
      class={`knob ${look}`}
      data-name={name}
      cx={at.x}
      cy={at.y}
      r={(look === "add" ? 5 : 7) * unit}
      onPointerDown={press}
    >
      <title>{name}</title>
    </circle>
  );
}

export function RoadHandles({ draft, grab, unit }: Props) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  const points = table.centre.map(([x, y]) => ({ x, y }));
  const chosen = selection?.kind === "centre" ? selection.index : -1;
  const gapAfter = (n: number) => distance(cycle(points, n), cycle(points, n + 1)) / unit;
  // Where points are dense only some have a handle, and each moves those around it.
  const around = points.reduce((total, _, n) => total + gapAfter(n), 0);
  const stride = Math.ceil((CLOSEST_PX * points.length) / Math.max(around, CLOSEST_PX * 12)) || 1;
  const hold = (index: number, at: Point) => (event: PointerEvent) => {
    draft.selection.value = { kind: "centre", index };
    grab(event, at, (was, to) => movePoint(was, index, to, stride === 1 ? 1 : 2 * stride));
  };
  const insert = (index: number, at: Point) => (event: PointerEvent) => {
    draft.change(splicePoint(table, index, at), "drag");
    hold(index, at)(event);
  };
  const Line = table.open || draft.tool.value === "road" ? "polyline" : "polygon";
  return (
    <>
      <Line class="thread" points={table.centre.join(" ")} />
      {points.slice(0, Line === "polygon" ? undefined : -1).map((from, n) => {
        const to = cycle(points, n + 1);
        const at = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
        return (
          stride === 1 &&
          gapAfter(n) > CLOSEST_PX && (
            <Knob
              key={n}
              at={at}
              unit={unit}
              look="add"
              name={`Add a point after ${n + 1}`}
              press={insert(n + 1, at)}
            />
          )
        );
      })}
      {points.map(
        (at, n) =>
          (n === chosen || n % stride === 0) && (
            <Knob
              key={n}
              at={at}
              unit={unit}
              look={n === chosen ? "chosen" : n ? "" : "first"}
              name={`Point ${n + 1}`}
              press={hold(n, at)}
            />
          ),
      )}
      {points[chosen] && (
        <WidthHandles draft={draft} grab={grab} unit={unit} points={points} index={chosen} />
      )}
    </>
  );
}

function WidthHandles({
  draft,
  grab,
  unit,
  points,
  index,
}: Props & { points: Point[]; index: number }) {
  const [before, here, after] = [-1, 0, 1].map((n) => cycle(points, index + n)) as [
    Point,
    Point,
    Point,
  ];
  const across = Math.atan2(after.y - before.y, after.x - before.x) + Math.PI / 2;
  const half = widthAt(draft.table.value, index) / 2;
  const widen = (was: Table, to: Point) =>
    setWidth(was, index, clamp(2 * distance(here, to), 60, 1200));
  return [-half, half].map((out) => {
    const at = turned(here, across, out, 0);
    return (
      <Knob
        key={Math.sign(out)}
        at={at}
        unit={unit}
        look="size"
        name="Width"
        press={(event) => grab(event, at, widen)}
      />
    );
  });
}

export function PartHandles({ draft, grab, unit }: Props) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  const outline = (kind: Kind, part: FilePart, index: number) => {
    const { x, y, w, h, angle, shape } = drawable(part);
    const chosen = selection?.kind === kind && selection.index === index;
    const hold = (event: PointerEvent) => {
      draft.selection.value = { kind, index };
      grab(event, part, (was, to) =>
        changePart(was, kind, index, { x: Math.round(to.x), y: Math.round(to.y) }),
      );
    };
    const round = shape === "rect" ? {} : { rx: w / 2, ry: h / 2 };
    return (
      <rect
        key={`${kind}${index}`}
        class={chosen ? "part chosen" : "part"}
        data-name={part.name}
        x={-w / 2}
        y={-h / 2}
        width={w}
        height={h}
        {...round}
        transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
        onPointerDown={hold}
      />
    );
  };
  return (
    <>
      {KINDS.flatMap((kind) => partsOf(table, kind).map((part, n) => outline(kind, part, n)))}
      {selection && <Shapers draft={draft} grab={grab} unit={unit} selection={selection} />}
    </>
  );
}

function Shapers({
  draft,
  grab,
  unit,
  selection: { kind, index },
}: Props & { selection: Selection }) {
  const part = kind !== "centre" && partsOf(draft.table.value, kind)[index];
  if (!part) return null;
  const { w, h, angle } = drawable(part);
  const [corner, tip] = [
    turned(part, angle, w / 2, h / 2),
    turned(part, angle, w / 2 + 30 * unit, 0),
  ];
  const turn = (was: Table, to: Point) =>
    changePart(was, kind, index, {
      angle: Number(wrapAngle(Math.atan2(to.y - part.y, to.x - part.x)).toFixed(2)),
    });
  const resize = (was: Table, to: Point) => {
    const reach = turned({ x: 0, y: 0 }, -angle, to.x - part.x, to.y - part.y);
    const [w, h] = [reach.x, reach.y].map((half) => Math.max(Math.round(2 * half), 16)) as [
      number,
      number,
    ];
    return changePart(
      was,
      kind,
      index,
      part.shape === "circle" ? { r: Math.max(w, h) / 2 } : { w, h },
    );
  };
  return (
    <>
      <Knob
        at={tip}
        unit={unit}
        look="chosen"
        name="Turn"
        press={(event) => grab(event, tip, turn)}
      />
      <Knob
        at={corner}
        unit={unit}
        look="size"
        name="Size"
        press={(event) => grab(event, corner, resize)}
      />
    </>
  );
}

export function EdgeHandles({ draft, grab, unit }: Props) {
  const edge = draft.table.value.course?.table;
  return [0, 2].map((n) => {
    if (!edge) return null;
    const at = { x: edge[n] ?? 0, y: edge[n + 1] ?? 0 };
    const move = (was: Table, to: Point) => withEdge(was, edge.toSpliced(n, 2, to.x, to.y));
    return (
      <Knob
        key={n}
        at={at}
        unit={unit}
        look="size"
        name="Table's edge"
        press={(event) => grab(event, at, move)}
      />
    );
  });
}

function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

function turned({ x, y }: Point, angle: number, along: number, aside: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - aside * sin, y: y + along * sin + aside * cos };
}
