import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Prop } from "../../draw/props/paintPart";
import { Road } from "../../draw/table/roadGeometry";
import { Listeners } from "../../listeners";
import { type Point, wrapAngle } from "../../maths";
import type { Draft } from "../draft";
import { changed, type FilePart, partsOf, roadBox, splicePoint, withParts } from "../tableFile";
import { EdgeHandles, PartHandles, RoadHandles, type StartDrag } from "./DragHandles";
import { MapCanvas } from "./MapCanvas";
import { type Size, type Viewport, viewportFitting, visibleBox, zoomed } from "./viewport";

const MARGIN = 450;
const ZOOM_STEP = 1.4;

/** The editor's map, to pan, zoom and edit on. A null `chosenViewport` fits the whole table. */
export function TableMap({
  draft,
  chosenViewport,
}: {
  draft: Draft;
  chosenViewport: Signal<Viewport | null>;
}) {
  const svg = useRef<SVGSVGElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 1, height = 1 } = entry?.contentRect ?? {};
      setSize({ width: width || 1, height: height || 1 });
    });
    observer.observe(svg.current?.parentElement as Element);
    return () => observer.disconnect();
  }, []);
  if (size && !chosenViewport.value)
    chosenViewport.value = viewportFitting(roadBox(draft.table.value, MARGIN), size);
  const viewport = chosenViewport.value ?? { x: 0, y: 0, scale: 1 };
  const box = visibleBox(viewport, size ?? { width: 1, height: 1 });

  const pointUnder = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = (svg.current as SVGSVGElement).getBoundingClientRect();
    return {
      x: box.left + (clientX - left) / viewport.scale,
      y: box.top + (clientY - top) / viewport.scale,
    };
  };
  const trackDrag = (event: PointerEvent, onMove: (by: Point) => void) => {
    event.stopPropagation();
    const listeners = new Listeners();
    const onPointerMove = ({ pointerId, clientX, clientY }: PointerEvent) => {
      const [x, y] = [clientX - event.clientX, clientY - event.clientY];
      if (pointerId === event.pointerId && (x || y))
        onMove({ x: x / viewport.scale, y: y / viewport.scale });
    };
    const endDrag = () => {
      listeners.removeAll();
      draft.endGesture();
    };
    listeners.add(window, "pointermove", onPointerMove);
    for (const type of ["pointerup", "pointercancel"]) listeners.add(window, type, endDrag);
  };
  const startDrag: StartDrag = (event, from, move) => {
    const original = draft.table.value;
    trackDrag(event, ({ x, y }) =>
      draft.change(move(original, { x: from.x + x, y: from.y + y }), "drag"),
    );
  };
  const onPress = (event: PointerEvent) => {
    const [tool, table] = [draft.tool.value, draft.table.value];
    if (tool === "road")
      return draft.change(splicePoint(table, table.centre.length, pointUnder(event)));
    if (tool) return placeProp(draft, tool, pointUnder(event));
    draft.selection.value = null;
    trackDrag(event, ({ x, y }) => {
      chosenViewport.value = { ...viewport, x: viewport.x - x, y: viewport.y - y };
    });
  };
  const zoom = (factor: number, anchor?: Point) => {
    chosenViewport.value = zoomed(viewport, factor, anchor);
  };
  const handles = { draft, startDrag, unitsPerPx: 1 / viewport.scale };
  return (
    <div class={draft.tool.value ? "map placing" : "map"}>
      {size && <MapCanvas draft={draft} viewport={viewport} size={size} />}
      <svg
        ref={svg}
        role="img"
        aria-label="Map of the table"
        viewBox={`${box.left} ${box.top} ${box.right - box.left} ${box.bottom - box.top}`}
        onPointerDown={onPress}
        onWheel={(event) => {
          event.preventDefault();
          zoom(Math.exp(-event.deltaY / 500), pointUnder(event));
        }}
      >
        <PartHandles {...handles} />
        <RoadHandles {...handles} />
        <EdgeHandles {...handles} />
        {draft.lastCheck.value?.problems.map(
          ({ x, y, severity }, n) =>
            x !== null &&
            y !== null && (
              <g
                key={n}
                class={
                  severity === "error"
                    ? "problem-marker severity-error"
                    : "problem-marker severity-warning"
                }
                transform={`translate(${x} ${y}) scale(${handles.unitsPerPx})`}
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
            chosenViewport.value = null;
          }}
        >
          Fit
        </button>
      </div>
    </div>
  );
}

/** Adds a prop to the table. Ramps and holes (`pits`) are turned to line up with the road. */
function placeProp(draft: Draft, { kind, part }: Prop, at: Point): void {
  const road = draft.drawing.value && new Road(draft.drawing.value);
  const alignsWithRoad = road && (kind === "ramps" || kind === "pits");
  const angle = alignsWithRoad
    ? Number(wrapAngle(road.pose(road.nearestDistance(at)).angle).toFixed(2))
    : 0;
  const [x, y] = [Math.round(at.x), Math.round(at.y)];
  // A copy of a loose obstacle is a fixed one: loose things have a list of their own.
  const placed = changed(part as unknown as FilePart, {
    x,
    y,
    angle,
    heading: undefined,
    loose: undefined,
  });
  const parts = partsOf(draft.table.value, kind);
  draft.change(withParts(draft.table.value, kind, [...parts, placed]));
  draft.selection.value = { kind, index: parts.length };
  draft.tool.value = null;
}
