import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Road } from "../draw/road";
import { type Point, wrapAngle } from "../maths";
import type { PropInfo } from "../net/protocol";
import type { Draft } from "./draft";
import { EdgeHandles, type Grab, PartHandles, RoadHandles } from "./Handles";
import { fitting, type Lens, type Size, seen, zoomed } from "./lens";
import { Picture } from "./Picture";
import { type FilePart, partsOf, roadBox, splicePoint, withParts } from "./table";

const MARGIN = 450;
const ZOOM_STEP = 1.4;

/** A null `view` is the whole table. */
export function TableMap({ draft, view }: { draft: Draft; view: Signal<Lens | null> }) {
  const svg = useRef<SVGSVGElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) => {
      const { width = 1, height = 1 } = entry?.contentRect ?? {};
      setSize({ width: width || 1, height: height || 1 });
    });
    resizes.observe(svg.current?.parentElement as Element);
    return () => resizes.disconnect();
  }, []);
  if (size && !view.value) view.value = fitting(roadBox(draft.table.value, MARGIN), size);
  const lens = view.value ?? { x: 0, y: 0, scale: 1 };
  const box = seen(lens, size ?? { width: 1, height: 1 });

  const under = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = (svg.current as SVGSVGElement).getBoundingClientRect();
    return {
      x: box.left + (clientX - left) / lens.scale,
      y: box.top + (clientY - top) / lens.scale,
    };
  };
  const drag = (event: PointerEvent, moved: (by: Point) => void) => {
    event.stopPropagation();
    const stop = new AbortController();
    const follow = ({ pointerId, clientX, clientY }: PointerEvent) => {
      const [x, y] = [clientX - event.clientX, clientY - event.clientY];
      if (pointerId === event.pointerId && (x || y))
        moved({ x: x / lens.scale, y: y / lens.scale });
    };
    addEventListener("pointermove", follow, stop);
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => stop.abort(), stop);
    stop.signal.onabort = () => draft.endGesture();
  };
  const grab: Grab = (event, from, move) => {
    const was = draft.table.value;
    drag(event, ({ x, y }) => draft.change(move(was, { x: from.x + x, y: from.y + y }), "drag"));
  };
  const press = (event: PointerEvent) => {
    const [tool, table] = [draft.tool.value, draft.table.value];
    if (tool === "road") return draft.change(splicePoint(table, table.centre.length, under(event)));
    if (tool) return place(draft, tool, under(event));
    draft.selection.value = null;
    drag(event, ({ x, y }) => {
      view.value = { ...lens, x: lens.x - x, y: lens.y - y };
    });
  };
  const zoom = (by: number, about?: Point) => {
    view.value = zoomed(lens, by, about);
  };
  const handles = { draft, grab, unit: 1 / lens.scale };
  return (
    <div class={draft.tool.value ? "map placing" : "map"}>
      {size && <Picture draft={draft} lens={lens} size={size} />}
      <svg
        ref={svg}
        role="img"
        aria-label="Map of the table"
        viewBox={`${box.left} ${box.top} ${box.right - box.left} ${box.bottom - box.top}`}
        onPointerDown={press}
        onWheel={(event) => {
          event.preventDefault();
          zoom(Math.exp(-event.deltaY / 500), under(event));
        }}
      >
        <PartHandles {...handles} />
        <RoadHandles {...handles} />
        <EdgeHandles {...handles} />
        {draft.verdict.value?.problems.map(
          ({ x, y, severity }, n) =>
            x !== null &&
            y !== null && (
              <g
                key={n}
                class={severity === "error" ? "flag fault" : "flag doubt"}
                transform={`translate(${x} ${y}) scale(${handles.unit})`}
              >
                <path d="M0 0L-11-20A13 13 0 1 1 11-20Z" />
                <text y="-22">{n + 1}</text>
              </g>
            ),
        )}
      </svg>
      <div class="zoom">
        <button type="button" class="icon" aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Zoom out"
          onClick={() => zoom(1 / ZOOM_STEP)}
        >
          −
        </button>
        <button
          type="button"
          onClick={() => {
            view.value = null;
          }}
        >
          Fit
        </button>
      </div>
    </div>
  );
}

/** A ramp, or a pit that is a slot, is laid square to the road. */
function place(draft: Draft, { kind, part }: PropInfo, at: Point): void {
  const road = draft.drawing.value && new Road(draft.drawing.value);
  const squared = road && (kind === "ramps" || kind === "pits");
  const angle = squared ? Number(wrapAngle(road.pose(road.follow(at)).angle).toFixed(2)) : 0;
  const placed = {
    ...part,
    x: Math.round(at.x),
    y: Math.round(at.y),
    angle,
    heading: undefined,
  } as FilePart;
  const parts = partsOf(draft.table.value, kind);
  draft.change(withParts(draft.table.value, kind, [...parts, placed]));
  draft.selection.value = { kind, index: parts.length };
  draft.tool.value = null;
}
