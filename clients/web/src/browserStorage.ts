// Values kept as JSON in localStorage or sessionStorage. A browser may refuse storage altogether;
// the game then still works, but remembers nothing.

import { effect, type Signal, signal } from "@preact/signals";

type StorageArea = "localStorage" | "sessionStorage";

export function readStored<T>(area: StorageArea, key: string, fallback: T): T {
  try {
    const value = JSON.parse(window[area].getItem(`tabletop.${key}`) ?? "null");
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

export function writeStored(area: StorageArea, key: string, value: unknown): void {
  try {
    window[area].setItem(`tabletop.${key}`, JSON.stringify(value));
  } catch {}
}

/** A signal that is kept in localStorage, and follows the changes that other tabs make. */
export function storedSignal<T>(key: string, fallback: T): Signal<T> {
  const value = signal(readStored("localStorage", key, fallback));
  let followingOtherTab = false;
  effect(() => {
    const current = value.value;
    if (!followingOtherTab) writeStored("localStorage", key, current);
  });
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key !== `tabletop.${key}`) return;
    followingOtherTab = true;
    value.value = readStored("localStorage", key, value.peek());
    followingOtherTab = false;
  });
  return value;
}
