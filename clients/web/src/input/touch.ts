import { computed, signal } from "@preact/signals";
import { touchLayout } from "../settings";
import { type Action, actionLevels, announceInputChange, type InputDevice } from "./actions";

/** Whether the screen was touched since a driving key was last pressed. */
export const usingTouch = signal(matchMedia("(pointer: coarse)").matches);
/** By pointer id, the action of the button under each finger. */
export const touches = signal(new Map<number, Action>());
/** Where the one-thumb stick points, in radians clockwise from the screen's right, while it does. */
export const stickAngle = signal<number | null>(null);
/** Whether the touch screen is in use, and shows the stick. */
export const usingStick = computed(() => usingTouch.value && touchLayout.value !== "buttons");

addEventListener("pointerdown", ({ pointerType }) => {
  usingTouch.value ||= pointerType === "touch";
});

export function touchScreen(): InputDevice {
  const pressed = [...touches.peek().values()];
  return {
    id: "touch",

    actions: actionLevels((action) => pressed.includes(action)),
  };
}

export function setTouch(pointerId: number, action: Action | undefined): void {
  if (touches.peek().get(pointerId) === action) return;
  const next = new Map(touches.peek());
  if (action) next.set(pointerId, action);
  else next.delete(pointerId);
  touches.value = next;
  announceInputChange();
}

export function clearTouches(): void {
  touches.value = new Map();
  stickAngle.value = null;
  announceInputChange();
}
