// Whether arrows and gamepads are driving a car or working the page's buttons.

import { signal } from "@preact/signals";

/** After a race the menus wait so long, and longer for someone who is still pressing. */
const WAIT_MS = { least: 2000, afterPress: 700, most: 5000 };

/** Whether a driver has left the car in mid-race, to choose among the buttons over the race. */
export const choosingButtons = signal(false);

let hasCar = false;
let endedMs = -Infinity;
let pressedMs = -Infinity;

export function startDriving(): void {
  hasCar = true;
}

export function stopDriving(nowMs: number): void {
  hasCar = false;
  endedMs = nowMs;
  choosingButtons.value = false;
}

export function hasCarToDrive(): boolean {
  return hasCar;
}

/** Whether a race has only just ended, so that a press is probably still meant for the car. */
export function isJustAfterRace(nowMs: number): boolean {
  const waitMs = Math.max(WAIT_MS.least, pressedMs + WAIT_MS.afterPress - endedMs);
  return !hasCar && nowMs < endedMs + Math.min(waitMs, WAIT_MS.most);
}

export function notePress(nowMs: number): void {
  if (isJustAfterRace(nowMs)) pressedMs = nowMs;
}
