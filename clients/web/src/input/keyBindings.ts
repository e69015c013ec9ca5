// Which key does what. A key is bound by its position, and labelled by what is printed on it.

import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { storedSignal } from "../browserStorage";
import { translate } from "../i18n/i18n";
import { ACTIONS, type Action } from "./actions";

/** Each in the order of `ACTIONS`. */
export const KEY_SETS = [
  "ArrowUp ArrowDown ArrowLeft ArrowRight ShiftRight Period Comma Slash KeyM KeyN",
  "KeyW KeyS KeyA KeyD Space KeyR KeyE KeyQ KeyF KeyG",
  "KeyI KeyK KeyJ KeyL KeyU KeyP KeyO KeyY KeyH KeyT",
  "Numpad8 Numpad5 Numpad4 Numpad6 Numpad0 Numpad9 Numpad7 Numpad1 Numpad3 Numpad2",
].map((codes) => codes.split(" "));

// not translated: how the codes of the number pad's keys begin
const NUMPAD = "Numpad";

const KEY_SIGNS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Period: ".",
  Comma: ",",
  Slash: "/",
};

const KEY_NAMES: Record<string, MessageDescriptor> = {
  ShiftRight: msg({ message: "Right Shift", comment: "On a small key cap" }),
  ShiftLeft: msg({ message: "Left Shift", comment: "On a small key cap" }),
  Space: msg({ message: "Space", comment: "The space bar, on a small key cap" }),
};

const customKeys = storedSignal<Record<string, string>>("keys", {});
const printedLabels = storedSignal<Record<string, string>>("key-labels", {});

export function keyFor(set: number, action: Action): string {
  const usual = KEY_SETS[set]?.[ACTIONS.indexOf(action)] ?? "";
  // Someone may have chosen a key for something else before it became an action's usual one.
  const taken = Object.values(customKeys.value).includes(usual);
  return customKeys.value[`${set}.${action}`] ?? (taken ? "" : usual);
}

export function bindingOf(code: string): { set: number; action: Action } | undefined {
  const all = KEY_SETS.flatMap((_, set) => ACTIONS.map((action) => ({ set, action })));
  return all.find(({ set, action }) => keyFor(set, action) === code);
}

/** A key that was in use changes places with the old one, so nothing is left without a key. */
export function rebind(set: number, action: Action, code: string): void {
  const other = bindingOf(code);
  const swap = other && { [`${other.set}.${other.action}`]: keyFor(set, action) };
  customKeys.value = { ...customKeys.value, ...swap, [`${set}.${action}`]: code };
}

export function resetKeys(): void {
  customKeys.value = {};
}

export function keyLabel(code: string): string {
  const name = KEY_NAMES[code];
  if (name) return translate(name);
  const key = code.replace(/^(Key|Digit|Numpad)/, "");
  if (code.startsWith(NUMPAD))
    return t({ message: `Num ${key}`, comment: "A key of the number pad, on a small key cap" });
  return printedLabels.value[code] ?? KEY_SIGNS[code] ?? key;
}

export function keySetLabel(set: number): string {
  return (
    (["throttle", "left", "brake", "right"] as const)
      .map((action) => keyFor(set, action))
      // Only the first key says that it is on the number pad.
      .map((code, n) => (n && code.startsWith(NUMPAD) ? code.replace(NUMPAD, "") : keyLabel(code)))
      .join(" ")
  );
}

export function learnLabel(code: string, key: string): void {
  const label = key.toUpperCase();
  if (label.trim().length !== 1 || code.startsWith(NUMPAD) || printedLabels.value[code] === label)
    return;
  printedLabels.value = { ...printedLabels.value, [code]: label };
}

/**
 * Learns the labels from the keyboard's layout. Few browsers reveal it, and none over plain http;
 * in the others `learnLabel` learns each key when it is first pressed.
 */
export async function learnLayout(): Promise<void> {
  const { keyboard } = navigator as {
    keyboard?: { getLayoutMap?(): Promise<Map<string, string>> };
  };
  const layout = await keyboard?.getLayoutMap?.().catch(() => undefined);
  for (const [code, key] of layout ?? []) learnLabel(code, key);
}
