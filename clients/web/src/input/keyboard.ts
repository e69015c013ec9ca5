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

/** A TV's remote may give its arrows a name and no position. */
function codeOf({ code, key }: KeyboardEvent): string {
  return code || (/^Arrow/.test(key) ? key : "");
}

/** Call it as the page loads, so that a key that is already down when a race begins counts. */
export function watchKeyboard(): void {
  void learnLayout();
  addEventListener("keydown", (event) => {
    const code = codeOf(event);
    if (!code || !hasNoModifier(event)) return;
    if (!event.shiftKey) learnLabel(code, event.key);
    if (bindingOf(code) && !document.activeElement?.matches("input")) {
      hasKeyboard.value = true;
      usingTouch.value = false;
    }
    heldKeys.add(code);
    announceInputChange();
  });
  addEventListener("keyup", (event) => {
    const code = codeOf(event);
    if (code.startsWith("Meta")) heldKeys.clear(); // macOS sends no other keyup while Cmd is down
    heldKeys.delete(code);
    announceInputChange();
  });
  addEventListener("blur", () => {
    heldKeys.clear(); // the keyup will go to another window
    announceInputChange();
  });
}
