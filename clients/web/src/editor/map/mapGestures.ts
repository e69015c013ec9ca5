import { Listeners } from "../../listeners";
import type { Point } from "../../maths";
import type { Draft } from "../draft";
import { distance } from "../table/curve";
import { type Viewport, zoomed } from "./viewport";

/** A press that moves less than this is a click. */
const SLOP_PX = 5;

/** Reports how far a pointer has moved, in pixels, until it is let go. */
export function trackPointer(
  press: PointerEvent,
  onMove: (by: Point) => void,
  onEnd: (wasClick: boolean) => void,
): void {
  const listeners = new Listeners();
  let moved = false;
  listeners.add(window, "pointermove", ({ pointerId, clientX, clientY }: PointerEvent) => {
    if (pointerId !== press.pointerId) return;
    const by = { x: clientX - press.clientX, y: clientY - press.clientY };
    moved ||= Math.hypot(by.x, by.y) > SLOP_PX;
    if (moved) onMove(by);
  });
  for (const type of ["pointerup", "pointercancel"])
    listeners.add(window, type, ({ pointerId }: PointerEvent) => {
      if (pointerId !== press.pointerId) return;
      listeners.removeAll();
      onEnd(!moved && type === "pointerup");
    });
}

/** Presses on the bare map: a click uses the tool, a drag pans, and two fingers zoom. */
export class MapGestures {
  private readonly pointers = new Map<number, Point>();
  private pinched = false;

  constructor(private readonly draft: Draft) {}

  press(event: PointerEvent, at: Point): void {
    const { pointerId, clientX, clientY } = event;
    this.pointers.set(pointerId, { x: clientX, y: clientY });
    this.pinched = this.pointers.size > 1;
    trackPointer(
      event,
      ({ x, y }) => this.move(pointerId, { x: clientX + x, y: clientY + y }),
      (wasClick) => {
        this.pointers.delete(pointerId);
        if (!wasClick || this.pinched) return;
        if (this.draft.tool.value) this.draft.place(at);
        else this.draft.select(null);
      },
    );
  }

  private move(pointerId: number, to: Point): void {
    const from = this.pointers.get(pointerId) as Point;
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    const viewport = this.draft.viewport.value as Viewport;
    const pxPerUnit = viewport.scale * this.pointers.size;
    this.pointers.set(pointerId, to);
    const panned = {
      ...viewport,
      x: viewport.x - (to.x - from.x) / pxPerUnit,
      y: viewport.y - (to.y - from.y) / pxPerUnit,
    };
    const factor = other ? distance(to, other) / (distance(from, other) || 1) : 1;
    this.draft.viewport.value = zoomed(panned, factor);
  }
}
