// Values kept as JSON in localStorage or sessionStorage. A browser may refuse storage altogether;
// the game then still works, but remembers nothing.

import { effect, type Signal, signal } from "@preact/signals";

type StorageArea = "localStorage" | "sessionStorage";

/** Each of the editor's drafts is stored under this and its id. */
export const DRAFT_PREFIX = "draft.";

export function readStored<T>(area: StorageArea, key: string, fallback: T): T {
  try {
    const value = JSON.parse(window[area].getItem(`tabletop.${key}`) ?? "null");
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

/** False if the browser refused it, or its storage is full. */
export function writeStored(area: StorageArea, key: string, value: unknown): boolean {
  try {
    window[area].setItem(`tabletop.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function removeStored(area: StorageArea, key: string): void {
  try {
    window[area].removeItem(`tabletop.${key}`);
  } catch {}
}

/** What follows `prefix` in each key that begins with it. */
export function storedKeysAfter(area: StorageArea, prefix: string): string[] {
  const start = `tabletop.${prefix}`;
  try {
    const keys = Array.from({ length: window[area].length }, (_, n) => window[area].key(n) ?? "");
    return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  } catch {
    return [];
  }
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
