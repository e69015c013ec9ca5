import { spliced } from "../../arrays";
import type { PartKind } from "../../draw/props/paintPart";
import { clamp, type Point, wrapAngle } from "../../maths";
import { changePart, drawablePart, partsOf, withEdge } from "../table/parts";
import {
  type FilePart,
  isPartKind,
  PART_KINDS,
  type Selection,
  type TableFile,
} from "../table/tableFile";
import { Handle, type HandleProps, offsetFrom } from "./Handle";

const RADIUS_LIMITS: Partial<Record<PartKind, [least: number, most: number]>> = {
  bodies: [10, 80],
  set_pieces: [8, 400],
};

/** An outline to drag for each part, and handles to turn and size the selected one. */
export function PartHandles({ draft, startDrag, unitsPerPx }: HandleProps) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  const outline = (kind: PartKind, part: FilePart, index: number) => {
    const { x, y, w, h, angle, shape } = drawablePart(part);
    const selected = selection?.kind === kind && selection.index === index;
    const startMove = (event: PointerEvent) => {
      draft.select({ kind, index });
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
}: HandleProps & { selection: Selection }) {
  if (!isPartKind(kind)) return null;
  const part = partsOf(draft.table.value, kind)[index];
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
export function EdgeHandles({ draft, startDrag, unitsPerPx }: HandleProps) {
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
