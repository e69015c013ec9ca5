import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point } from "../../maths";
import type { Draft } from "../draft";
import { MAP_KEYS, onMapKey, ZOOM_STEP } from "../keys";
import { routeOf } from "../table/routes";
import { roadBox } from "../table/tableFile";
import type { StartDrag } from "./Handle";
import { MapCanvas } from "./MapCanvas";
import { MarkHandles, OtherRoads } from "./MarkHandles";
import { MapGestures, trackPointer } from "./mapGestures";
import { EdgeHandles, PartHandles } from "./PartHandles";
import { RoadHandles } from "./RoadHandles";
import { type Size, viewportFitting, visibleBox, zoomed } from "./viewport";

const MARGIN = 450;

/** The editor's map, to pan, zoom and edit on. */
export function TableMap({ draft }: { draft: Draft }) {
  const gestures = useMemo(() => new MapGestures(draft), [draft]);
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
  if (size && !draft.viewport.value)
    draft.viewport.value = viewportFitting(
      roadBox(routeOf(draft.table.value, draft.route.value).centre, MARGIN),
      size,
    );
  const viewport = draft.viewport.value ?? { x: 0, y: 0, scale: 1 };
  const box = visibleBox(viewport, size ?? { width: 1, height: 1 });

  const pointUnder = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = (svg.current as SVGSVGElement).getBoundingClientRect();
    return {
      x: box.left + (clientX - left) / viewport.scale,
      y: box.top + (clientY - top) / viewport.scale,
    };
  };
  const startDrag: StartDrag = (event, from, move) => {
    event.stopPropagation();
    if (event.button) return;
    const [original, { scale }] = [draft.table.value, viewport];
    trackPointer(
      event,
      ({ x, y }) =>
        draft.change(move(original, { x: from.x + x / scale, y: from.y + y / scale }), "drag"),
      () => draft.file.endGesture(),
    );
  };
  const zoom = (factor: number, anchor?: Point) => {
    draft.viewport.value = zoomed(viewport, factor, anchor);
  };
  const handles = { draft, startDrag, unitsPerPx: 1 / viewport.scale };
  const markHandles = <MarkHandles {...handles} />;
  const marksOnTop = draft.selection.value && draft.selection.value.kind !== "centre";
  return (
    <div class={draft.tool.value ? "map placing" : "map"}>
      {size && <MapCanvas draft={draft} viewport={viewport} size={size} />}
      <svg
        ref={svg}
        role="application"
        aria-label="Map of the table"
        aria-describedby="map-keys"
        tabindex={0}
        viewBox={`${box.left} ${box.top} ${box.right - box.left} ${box.bottom - box.top}`}
        onPointerDown={(event) => event.button === 0 && gestures.press(event, pointUnder(event))}
        onContextMenu={(event) => {
          event.preventDefault();
          if (draft.tool.value) draft.finishTool();
        }}
        onKeyDown={(event) => onMapKey(draft, viewport, event)}
        onWheel={(event) => {
          event.preventDefault();
          zoom(Math.exp(-event.deltaY / 500), pointUnder(event));
        }}
      >
        <PartHandles {...handles} />
        <OtherRoads {...handles} />
        {!marksOnTop && markHandles}
        <RoadHandles {...handles} />
        {marksOnTop && markHandles}
        <EdgeHandles {...handles} />
        {(draft.tool.value === "road" ? [] : draft.check.problems.value).map(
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
      <p id="map-keys">{MAP_KEYS}</p>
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
            draft.viewport.value = null;
          }}
        >
          Fit
        </button>
      </div>
    </div>
  );
}
