// Hooks for what the server has that does not change while a page is open. Each gives null until
// it has loaded.

import { t } from "@lingui/core/macro";
import { canvasFont } from "../draw/canvasHelpers";
import { Scenery } from "../draw/table/scenery";
import {
  fetchCatalogue,
  fetchSite,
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
import { tableTitle } from "../serverText/names";
import { generatedLabel } from "./generatedTables";
import { useQueries } from "./useQueries";

const PERMANENT_ERRORS = ["no_table", "forbidden"];
/** Together they outlast a restart of the server. Later, a new screen or a look at the tab asks. */
const [MOST_RETRIES, RETRY_MS] = [60, 2000];
const KEEP_UNUSED_MS = 10 * 60_000;

type Load<T> = [key: string, load: () => Promise<T>];

/** Each key is loaded once for the whole page. */
function useAllCached<T>(loads: Load<T>[]): (T | null)[] {
  const queries = loads.map(([key, queryFn]) => ({
    queryKey: ["cached", key],
    queryFn,
    staleTime: Infinity,
    gcTime: KEEP_UNUSED_MS,
    retryDelay: RETRY_MS,
    retry: (failures: number, error: Error) =>
      failures < MOST_RETRIES &&
      !(error instanceof Refusal && PERMANENT_ERRORS.includes(error.code)),
  }));
  return useQueries(queries).map(({ data }) => data ?? null);
}

function useCached<T>(load: Load<T> | null): T | null {
  return useAllCached(load ? [load] : [])[0] ?? null;
}

function slowJson<T>(path: string): Load<T> {
  return [path, () => requestJson(path, undefined, longTimeout())];
}

export function useCatalogue(): Catalogue | null {
  return useCached(["catalogue", fetchCatalogue]);
}

/** Those that have loaded. */
export function useTableSummaries(names: string[]): TableSummary[] {
  const load = (name: string): Load<TableSummary> => [
    `summary/${name}`,
    () => fetchTableSummary(name),
  ];
  return useAllCached(names.map(load)).flatMap((summary) => summary ?? []);
}

export function useGuide(route: TableRoute, car?: string, tyres?: string | null): Guide | null {
  const query = car && new URLSearchParams({ car, ...(tyres && { tyres }) });
  return useCached(query ? slowJson<Guide>(`${tablePath(route, "/guide")}&${query}`) : null);
}

export function useSite(): Site | null {
  return useCached(["site", fetchSite]);
}

export async function createScenery(table: TableDrawing, moving: boolean): Promise<Scenery> {
  // Tiles are painted only once, so the font must be loaded before any text goes on them.
  await document.fonts.load(canvasFont(16)).catch(() => null);
  return new Scenery(table, moving);
}

export function useDrawing(route: TableRoute | null): TableDrawing | null {
  return useCached(route && slowJson<TableDrawing>(tablePath(route)));
}

export function useScenery(route: TableRoute | null, moving = false): Scenery | null {
  const path = route ? tablePath(route) : "";
  const table = useDrawing(route);
  return useCached(table && [`scenery/${path}/${moving}`, () => createScenery(table, moving)]);
}

export function useDifficulties(table: string): Difficulties | null {
  return useCached(slowJson(`api/tables/${encodeURIComponent(table)}/difficulties`));
}

export function useDemo(route: TableRoute): DemoRecording | null {
  return useCached([tablePath(route, "/demo"), () => fetchDemo(route)]);
}

/** A table's title, or some words for it if it is not one that the server lists. */
export function useTableTitles(): (name: string) => string {
  const tables = useCatalogue()?.tables;
  const other = (name: string) =>
    name.startsWith("upload-") ? t`A saved table` : (generatedLabel(name) ?? name);
  return (name) => {
    const listed = tables?.find((table) => table.name === name);
    return listed ? tableTitle(listed) : other(name);
  };
}
