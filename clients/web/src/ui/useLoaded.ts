import { type Signal, signal } from "@preact/signals";
import { FONT } from "../draw/paint";
import { Scenery } from "../draw/scenery";
import { fetchCatalogue, fetchSite, fetchTable } from "../net/api";
import { type Demo, fetchDemo } from "../net/demo";
import type { Catalogue, Site } from "../net/protocol";

const RETRY_MS = 2000;
const loads = new Map<string, Signal<unknown>>();

/** Null until it has come. It is fetched once for the whole page, and again if that fails. */
function loaded<T>(key: string, load: () => Promise<T>): T | null {
  if (!loads.has(key)) {
    const value = signal<T | null>(null);
    const attempt = async () => {
      try {
        value.value = await load();
      } catch {
        setTimeout(attempt, RETRY_MS);
      }
    };
    loads.set(key, value);
    void attempt();
  }
  return loads.get(key)?.value as T | null;
}

export function useCatalogue(): Catalogue | null {
  return loaded("catalogue", fetchCatalogue);
}

export function useSite(): Site | null {
  return loaded("site", fetchSite);
}

export function useScenery(name: string): Scenery | null {
  return loaded(`table ${name}`, async () => {
    // Tiles are painted once, so their lettering cannot wait for the font.
    await document.fonts.load(`600 16px ${FONT}`).catch(() => null);
    return new Scenery(await fetchTable(name));
  });
}

export function useDemo(table: string): Demo | null {
  return loaded(`demo ${table}`, () => fetchDemo(table));
}
