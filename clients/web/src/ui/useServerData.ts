// Hooks that fetch from the server, and render the component again when the data comes.

import { type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { FONT } from "../draw/canvasHelpers";
import { Scenery } from "../draw/table/scenery";
import {
  errorMessage,
  fetchCatalogue,
  fetchSite,
  fetchTableDrawing,
  fetchTableSummary,
  longTimeout,
  Refusal,
  requestJson,
  type TableRoute,
  tablePath,
} from "../net/httpApi";
import type {
  Catalogue,
  Difficulties,
  Guide,
  Site,
  TableDrawing,
  TableSummary,
} from "../net/protocol";
import { type DemoRecording, fetchDemo } from "../playback/demoRecording";

const RETRY_MS = 2000;
const PERMANENT_ERRORS = ["no_table", "forbidden"];
const cache = new Map<string, Signal<unknown>>();

/** Null until it has loaded. Each key is fetched once for the whole page, with retries. */
function cachedLoad<T>(key: string, load: () => Promise<T>): T | null {
  if (!cache.has(key)) {
    const value = signal<T | null>(null);
    const attempt = async () => {
      try {
        value.value = await load();
      } catch (error) {
        const permanent = error instanceof Refusal && PERMANENT_ERRORS.includes(error.code);
        if (!permanent) setTimeout(attempt, RETRY_MS);
      }
    };
    cache.set(key, value);
    void attempt();
  }
  return cache.get(key)?.value as T | null;
}

export function useCatalogue(): Catalogue | null {
  return cachedLoad("catalogue", fetchCatalogue);
}

export function useTableSummary(name: string): TableSummary | null {
  return cachedLoad(`summary ${name}`, () => fetchTableSummary(name));
}

export function useGuide(tableRoute: TableRoute, car: string, tyres?: string | null): Guide | null {
  const path = `${tablePath(tableRoute, "/guide")}&${new URLSearchParams({ car, ...(tyres && { tyres }) })}`;
  return cachedLoad(path, () => requestJson(path, undefined, longTimeout()));
}

export function useSite(): Site | null {
  return cachedLoad("site", fetchSite);
}

export async function createScenery(table: TableDrawing, moving: boolean): Promise<Scenery> {
  // Tiles are painted only once, so the font must be loaded before any text goes on them.
  await document.fonts.load(`600 16px ${FONT}`).catch(() => null);
  return new Scenery(table, moving);
}

export function useScenery(tableRoute: TableRoute, moving = false): Scenery | null {
  const path = tablePath(tableRoute);
  const table = cachedLoad(path, () => fetchTableDrawing(tableRoute));
  return table && cachedLoad(`scenery ${path} ${moving}`, () => createScenery(table, moving));
}

export function useDifficulties(table: string): Difficulties | null {
  const path = `api/tables/${encodeURIComponent(table)}/difficulties`;
  return cachedLoad(path, () => requestJson(path, undefined, longTimeout()));
}

export function useDemo(tableRoute: TableRoute): DemoRecording | null {
  return cachedLoad(tablePath(tableRoute, "/demo"), () => fetchDemo(tableRoute));
}

export interface Polled<T> {
  value?: T;
  /** Of the latest request. `value` is then still the last good answer. */
  error?: unknown;
  refresh(): void;
}

/** Makes the request at once and whenever `key` changes, and again `everyMs` after each answer. */
export function usePolling<T>(key: string, request: () => Promise<T>, everyMs?: number): Polled<T> {
  const [result, setResult] = useState<{ value?: T; error?: unknown }>({});
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    let [current, timer] = [true, 0];
    const ask = async () => {
      const next = await request().then(
        (value) => ({ value, error: undefined }),
        (error) => ({ error }),
      );
      if (!current) return;
      setResult((last) => ({ ...last, ...next }));
      if (everyMs) timer = window.setTimeout(ask, everyMs);
    };
    void ask();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key, refreshes]);
  return { ...result, refresh: () => setRefreshes((count) => count + 1) };
}

/** A table's title, or its name if it is not one that the server lists. */
export function useTableTitles(): (name: string) => string {
  const tables = useCatalogue()?.tables;
  const other = (name: string) => (name.startsWith("upload-") ? "A saved table" : name);
  return (name) => tables?.find((table) => table.name === name)?.title ?? other(name);
}

/** Makes the request afresh whenever `key` changes. Both fields are undefined until it settles. */
export function useRequest<T>(
  key: string,
  request: () => Promise<T>,
): { value?: T; error?: string } {
  const [result, setResult] = useState<{ key: string; value?: T; error?: string }>();
  useEffect(() => {
    let current = true;
    request().then(
      (value) => current && setResult({ key, value }),
      (error) => current && setResult({ key, error: errorMessage(error) }),
    );
    return () => {
      current = false;
    };
  }, [key]);
  return result?.key === key ? result : {};
}
