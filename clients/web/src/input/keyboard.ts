import { signal } from "@preact/signals";
import { actionLevels, announceInputChange, type InputDevice } from "./actions";
import { bindingOf, KEY_SETS, keyFor, learnLabel, learnLayout } from "./keyBindings";
import { usingTouch } from "./touch";

export const hasKeyboard = signal(matchMedia("(any-pointer: fine)").matches);

const heldKeys = new Set<string>();

export function keyboards(): InputDevice[] {
  return KEY_SETS.map((_, set) => ({
    // not translated: a device's id
    id: `keys ${set}`,

    actions: actionLevels((action) => heldKeys.has(keyFor(set, action))),
  }));
}

export function hasNoModifier(event: KeyboardEvent): boolean {
  return !(event.ctrlKey || event.metaKey || event.altKey);
}

/** Call it as the page loads, so that a key that is already down when a race begins counts. */
export function watchKeyboard(): void {
  void learnLayout();
  addEventListener("keydown", (event) => {
    if (!event.code || !hasNoModifier(event)) return;
    if (!event.shiftKey) learnLabel(event.code, event.key);
    if (bindingOf(event.code) && !document.activeElement?.matches("input")) {
      hasKeyboard.value = true;
      usingTouch.value = false;
    }
    heldKeys.add(event.code);
    announceInputChange();
  });
  addEventListener("keyup", ({ code }) => {
    if (code.startsWith("Meta")) heldKeys.clear(); // macOS sends no other keyup while Cmd is down
    heldKeys.delete(code);
    announceInputChange();
  });
  addEventListener("blur", () => {
    heldKeys.clear(); // the keyup will go to another window
    announceInputChange();
  });
}
