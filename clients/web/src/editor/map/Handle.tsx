import type { Point } from "../../maths";
import type { Draft } from "../draft";
import type { TableFile } from "../table/tableFile";

/** Starts a drag. `move` is given the table as it was, and where the handle has got to. */
export type StartDrag = (
  event: PointerEvent,
  from: Point,
  move: (table: TableFile, to: Point) => TableFile,
) => void;

export interface HandleProps {
  draft: Draft;
  startDrag: StartDrag;
  /** The table's units in a pixel. */
  unitsPerPx: number;
}

/** A finger needs a larger target than a mouse. */
export const HANDLE_SCALE = matchMedia("(pointer: coarse)").matches ? 1.7 : 1;

/** A dot on the map that is dragged. */
export function Handle({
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
      r={(variant === "add" ? 5 : 7) * HANDLE_SCALE * unitsPerPx}
      onPointerDown={onPress}
    >
      <title>{name}</title>
    </circle>
  );
}

export function offsetFrom({ x, y }: Point, angle: number, along: number, aside: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - aside * sin, y: y + along * sin + aside * cos };
}
