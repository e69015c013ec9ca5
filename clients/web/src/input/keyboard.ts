import { KEY_SETS, keyFor, learnLabel, learnLayout, nameOfSet } from "./bindings";
import { announceChange, type Device, intentOf } from "./intent";

const held = new Set<string>();

export function keyboards(): Device[] {
  return KEY_SETS.map((_, set) => ({
    id: `keys ${set}`,
    name: nameOfSet(set),
    intent: intentOf((action) => held.has(keyFor(set, action))),
  }));
}

export function isPlainPress(event: KeyboardEvent): boolean {
  return !(event.ctrlKey || event.metaKey || event.altKey);
}

/** From the start, so that a key that is already down when a race begins counts. */
export function watchKeyboard(): void {
  void learnLayout();
  addEventListener("keydown", (event) => {
    if (!event.code || !isPlainPress(event)) return;
    if (!event.shiftKey) learnLabel(event.code, event.key);
    held.add(event.code);
    announceChange();
  });
  addEventListener("keyup", ({ code }) => {
    if (code.startsWith("Meta")) held.clear(); // a Mac reports no other release while it is down
    held.delete(code);
    announceChange();
  });
  addEventListener("blur", () => {
    held.clear(); // the release will go to another window
    announceChange();
  });
}
