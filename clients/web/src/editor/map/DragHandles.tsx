// The SVG handles that are dragged on the map.

import { spliced } from "../../arrays";
import type { PartKind } from "../../draw/props/paintPart";
import { clamp, cyclicAt, type Point, wrapAngle } from "../../maths";
import type { Draft } from "../draft";
import {
  changePart,
  drawablePart,
  type FilePart,
  movePoint,
  PART_KINDS,
  partsOf,
  type Selection,
  setWidth,
  splicePoint,
  type TableFile,
  widthAt,
  withEdge,
} from "../tableFile";

const RADIUS_LIMITS: Partial<Record<PartKind, [least: number, most: number]>> = {
  bodies: [10, 80],
  set_pieces: [8, 400],
};

/** Starts a drag. `move` is given the table as it was, and where the handle has got to. */
export type StartDrag = (
  event: PointerEvent,
  from: Point,
  move: (table: TableFile, to: Point) => TableFile,
) => void;

interface Props {
  draft: Draft;
  startDrag: StartDrag;
  /** The table's units in a pixel. */
  unitsPerPx: number;
}

const MIN_SPACING_PX = 36;

function Handle({
  at,
  unitsPerPx,
  variant,
  name,
  onPress,
}: {
  at: Point;
  unitsPerPx: number;
  variant: string;
  name: string;
  onPress(event: PointerEvent): void;
}) {
  return (
    <circle
      class={`handle ${variant}`}
      data-name={name}
      cx={at.x}
      cy={at.y}
      r={(variant === "add" ? 5 : 7) * unitsPerPx}
      onPointerDown={onPress}
    >
      <title>{name}</title>
    </circle>
  );
}

/** Handles to move and add the road's points, and to widen the selected one. */
export function RoadHandles({ draft, startDrag, unitsPerPx }: Props) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  const points = table.centre.map(([x, y]) => ({ x, y }));
  const selected = selection?.kind === "centre" ? selection.index : -1;
  const gapAfter = (n: number) =>
    distance(cyclicAt(points, n), cyclicAt(points, n + 1)) / unitsPerPx;
  // Where points are dense only some have a handle, and each moves those around it.
  const perimeterPx = points.reduce((total, _, n) => total + gapAfter(n), 0);
  const stride =
    Math.ceil((MIN_SPACING_PX * points.length) / Math.max(perimeterPx, MIN_SPACING_PX * 12)) || 1;
  const startMove = (index: number, at: Point) => (event: PointerEvent) => {
    draft.selection.value = { kind: "centre", index };
    startDrag(event, at, (original, to) =>
      movePoint(original, index, to, stride === 1 ? 1 : 2 * stride),
    );
  };
  const insert = (index: number, at: Point) => (event: PointerEvent) => {
    draft.change(splicePoint(table, index, at), "drag");
    startMove(index, at)(event);
  };
  const Line = table.open || draft.tool.value === "road" ? "polyline" : "polygon";
  return (
    <>
      <Line class="centre-line" points={table.centre.join(" ")} />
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
}: Props & { points: Point[]; index: number }) {
  const [before, here, after] = [-1, 0, 1].map((n) => cyclicAt(points, index + n)) as [
    Point,
    Point,
    Point,
  ];
  const across = Math.atan2(after.y - before.y, after.x - before.x) + Math.PI / 2;
  const half = widthAt(draft.table.value, index) / 2;
  const widen = (original: TableFile, to: Point) =>
    setWidth(original, index, clamp(2 * distance(here, to), 60, 1200));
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

/** An outline to drag for each part, and handles to turn and size the selected one. */
export function PartHandles({ draft, startDrag, unitsPerPx }: Props) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  const outline = (kind: PartKind, part: FilePart, index: number) => {
    const { x, y, w, h, angle, shape } = drawablePart(part);
    const selected = selection?.kind === kind && selection.index === index;
    const startMove = (event: PointerEvent) => {
      draft.selection.value = { kind, index };
      startDrag(event, part, (original, to) =>
        changePart(original, kind, index, { x: Math.round(to.x), y: Math.round(to.y) }),
      );
    };
    const round = shape === "rect" ? {} : { rx: w / 2, ry: h / 2 };
    return (
      <rect
        key={`${kind}${index}`}
        class={selected ? "part selected" : "part"}
        data-name={part.name}
        x={-w / 2}
        y={-h / 2}
        width={w}
        height={h}
        {...round}
        transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
        onPointerDown={startMove}
      />
    );
  };
  return (
    <>
      {PART_KINDS.flatMap((kind) => partsOf(table, kind).map((part, n) => outline(kind, part, n)))}
      {selection && (
        <TurnAndSizeHandles
          draft={draft}
          startDrag={startDrag}
          unitsPerPx={unitsPerPx}
          selection={selection}
        />
      )}
    </>
  );
}

function TurnAndSizeHandles({
  draft,
  startDrag,
  unitsPerPx,
  selection: { kind, index },
}: Props & { selection: Selection }) {
  const part = kind !== "centre" && partsOf(draft.table.value, kind)[index];
  if (!part) return null;
  const { w, h, angle } = drawablePart(part);
  const [corner, tip] = [
    offsetFrom(part, angle, w / 2, h / 2),
    offsetFrom(part, angle, w / 2 + 30 * unitsPerPx, 0),
  ];
  const turn = (original: TableFile, to: Point) =>
    changePart(original, kind, index, {
      angle: Number(wrapAngle(Math.atan2(to.y - part.y, to.x - part.x)).toFixed(2)),
    });
  const resize = (original: TableFile, to: Point) => {
    const reach = offsetFrom({ x: 0, y: 0 }, -angle, to.x - part.x, to.y - part.y);
    const [w, h] = [reach.x, reach.y].map((half) => Math.max(Math.round(2 * half), 16)) as [
      number,
      number,
    ];
    const [least, most] = RADIUS_LIMITS[part.loose ? "bodies" : kind] ?? [0, Infinity];
    return changePart(
      original,
      kind,
      index,
      part.shape === "circle" ? { r: clamp(Math.max(w, h) / 2, least, most) } : { w, h },
    );
  };
  return (
    <>
      <Handle
        at={tip}
        unitsPerPx={unitsPerPx}
        variant="selected"
        name="Turn"
        onPress={(event) => startDrag(event, tip, turn)}
      />
      <Handle
        at={corner}
        unitsPerPx={unitsPerPx}
        variant="size"
        name="Size"
        onPress={(event) => startDrag(event, corner, resize)}
      />
    </>
  );
}

/** Handles on two opposite corners of the table's edge, if it has one. */
export function EdgeHandles({ draft, startDrag, unitsPerPx }: Props) {
  const edge = draft.table.value.course?.table;
  return [0, 2].map((n) => {
    if (!edge) return null;
    const at = { x: edge[n] ?? 0, y: edge[n + 1] ?? 0 };
    const move = (original: TableFile, to: Point) =>
      withEdge(original, spliced(edge, n, 2, to.x, to.y));
    return (
      <Handle
        key={n}
        at={at}
        unitsPerPx={unitsPerPx}
        variant="size"
        name="Table's edge"
        onPress={(event) => startDrag(event, at, move)}
      />
    );
  });
}

function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

function offsetFrom({ x, y }: Point, angle: number, along: number, aside: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - aside * sin, y: y + along * sin + aside * cos };
}
