import { effect, type Signal, signal } from "@preact/signals";

type Shelf = "localStorage" | "sessionStorage";

// Browsers may refuse storage altogether. The game then works, and only forgets.

export function recall<T>(shelf: Shelf, key: string, fallback: T): T {
  try {
    const value = JSON.parse(window[shelf].getItem(`tabletop.${key}`) ?? "null");
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

export function remember(shelf: Shelf, key: string, value: unknown): void {
  try {
    window[shelf].setItem(`tabletop.${key}`, JSON.stringify(value));
  } catch {}
}

/** A signal that outlives the page. */
export function preference<T>(key: string, fallback: T): Signal<T> {
  const value = signal(recall("localStorage", key, fallback));
  effect(() => remember("localStorage", key, value.value));
  return value;
}
