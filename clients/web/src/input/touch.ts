import { signal } from "@preact/signals";
import { type Action, announceChange, type Device, intentOf } from "./intent";

export const hasTouch = signal(matchMedia("(pointer: coarse)").matches);
/** What each finger is on. */
export const fingers = signal(new Map<number, Action>());

addEventListener("pointerdown", ({ pointerType }) => {
  hasTouch.value ||= pointerType === "touch";
});

export function touchScreen(): Device {
  const pressed = [...fingers.peek().values()];
  return { id: "touch", name: "Touch", intent: intentOf((action) => pressed.includes(action)) };
}

export function placeFinger(id: number, action: Action | undefined): void {
  if (fingers.peek().get(id) === action) return;
  const next = new Map(fingers.peek());
  if (action) next.set(id, action);
  else next.delete(id);
  fingers.value = next;
  announceChange();
}

export function liftFingers(): void {
  fingers.value = new Map();
  announceChange();
}
