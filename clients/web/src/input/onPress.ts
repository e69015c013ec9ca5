import { choosingButtons } from "../access/carOrMenus";
import { Listeners } from "../listeners";
import { type Action, type InputDevice, inputEvents } from "./actions";
import { allDevices } from "./devices";

const POLL_MS = 16;

export function inMenu(): boolean {
  return choosingButtons.peek() || document.querySelector("dialog[open]") !== null;
}

/**
 * Calls `pressed` whenever an action's button goes down on any of `devices`, outside a menu. One that is
 * down already does nothing. Returns a way to stop.
 */
export function onPress(
  action: Action,
  pressed: () => void,
  devices: () => InputDevice[] = allDevices,
): () => void {
  const listeners = new Listeners();
  const isDown = () => devices().some(({ actions }) => actions[action] > 0);
  let wasDown = isDown();
  const check = () => {
    const before = wasDown;
    wasDown = isDown();
    if (wasDown && !before && !inMenu()) pressed();
  };
  listeners.every(POLL_MS, check);
  listeners.add(inputEvents, "change", check);
  return listeners.removeAll;
}
