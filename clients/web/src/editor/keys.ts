import { cyclicAt } from "../maths";
import type { Draft } from "./draft";
import { type Viewport, zoomed } from "./map/viewport";
import { nudged, placeOf, selectables } from "./table/selection";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const NUDGE_UNITS = 10;
const PAN_PX = 20;
const WITH_SHIFT = 5;
export const ZOOM_STEP = 1.4;
export const MAP_KEYS =
  "N and P choose the next and previous thing. Arrows move it, or the map. Enter places at the cross. + and − zoom.";

/** The keys that work anywhere in the editor but in a field or a dialog. */
export function onEditorKey(draft: Draft, event: KeyboardEvent): void {
  if (document.querySelector("input:not([type]):focus, dialog[open]")) return;
  const [key, command] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (command && (key === "y" || (key === "z" && event.shiftKey))) draft.step("redo");
  else if (command && key === "z") draft.step("undo");
  else if (key === "escape") draft.finishTool();
  else if (key === "delete" || key === "backspace") draft.deleteSelection();
  else return;
  event.preventDefault();
}

/** The keys that work while the map has the focus. */
export function onMapKey(draft: Draft, viewport: Viewport, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [arrow, key] = [ARROWS[event.key], event.key.toLowerCase()];
  if (arrow) move(draft, viewport, arrow, event.shiftKey ? WITH_SHIFT : 1);
  else if (key === "n" || key === "p") selectNext(draft, viewport, key === "n" ? 1 : -1);
  else if (key === "enter" || key === " ") draft.place(viewport);
  else if (["+", "=", "-"].includes(key))
    draft.viewport.value = zoomed(viewport, key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
  else return;
  event.preventDefault();
}

function move(draft: Draft, viewport: Viewport, [x, y]: [number, number], times: number): void {
  const selection = draft.tool.value ? null : draft.selection.value;
  if (!selection) {
    const step = (times * PAN_PX) / viewport.scale;
    draft.viewport.value = { ...viewport, x: viewport.x + x * step, y: viewport.y + y * step };
    return;
  }
  const by = { x: x * times * NUDGE_UNITS, y: y * times * NUDGE_UNITS };
  const [table, index] = nudged(draft.table.value, draft.road.value, selection, by);
  draft.change(table, `nudge ${selection.kind} ${index}`);
  draft.select({ ...selection, index });
}

function selectNext(draft: Draft, viewport: Viewport, by: number): void {
  const [table, road, now] = [draft.table.value, draft.road.value, draft.selection.value];
  const all = selectables(table, road);
  if (!all.length) return;
  const at = all.findIndex(({ kind, index }) => kind === now?.kind && index === now.index);
  const next = cyclicAt(all, at < 0 ? Math.min(by, 0) : at + by);
  const { x, y } = placeOf(table, road, next);
  draft.select(next);
  draft.viewport.value = { ...viewport, x, y };
}
