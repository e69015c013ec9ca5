import { type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { FONT } from "../draw/paint";
import { Scenery } from "../draw/scenery";
import {
  ask,
  explain,
  fetchCatalogue,
  fetchSite,
  fetchTable,
  patiently,
  Refusal,
  tablePath,
  type Venue,
} from "../net/api";
import { type Demo, fetchDemo } from "../net/demo";
import { fetchSummary } from "../net/editing";
import type { Catalogue, Guide, Site, TableDrawing, TableSummary } from "../net/protocol";

const RETRY_MS = 2000;
const GONE = ["no_table", "forbidden"];
const loads = new Map<string, Signal<unknown>>();

/** Null until it has come. It is fetched once for the whole page, and again if that fails. */
function loaded<T>(key: string, load: () => Promise<T>): T | null {
  if (!loads.has(key)) {
    const value = signal<T | null>(null);
    const attempt = async () => {
      try {
        value.value = await load();
      } catch (problem) {
        const gone = problem instanceof Refusal && GONE.includes(problem.code);
        if (!gone) setTimeout(attempt, RETRY_MS);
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

export function useSummary(name: string): TableSummary | null {
  return loaded(`summary ${name}`, () => fetchSummary(name));
}

export function useGuide(venue: Venue, car: string, tyres?: string | null): Guide | null {
  const path = `${tablePath(venue, "/guide")}&${new URLSearchParams({ car, ...(tyres && { tyres }) })}`;
  return loaded(path, () => ask(path, undefined, patiently()));
}

export function useSite(): Site | null {
  return loaded("site", fetchSite);
}

export async function sceneryOf(table: TableDrawing): Promise<Scenery> {
  // Tiles are painted once, so their lettering cannot wait for the font.
  await document.fonts.load(`600 16px ${FONT}`).catch(() => null);
  return new Scenery(table);
}

export function useScenery(venue: Venue): Scenery | null {
  return loaded(tablePath(venue), () => fetchTable(venue).then(sceneryOf));
}

export function useDemo(venue: Venue): Demo | null {
  return loaded(tablePath(venue, "/demo"), () => fetchDemo(venue));
}

/** Asked for afresh whenever `key` changes. Both are undefined while it is on its way. */
export function useAnswer<T>(key: string, ask: () => Promise<T>): { value?: T; problem?: string } {
  const [answer, setAnswer] = useState<{ key: string; value?: T; problem?: string }>();
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ key, value }),
      (error) => wanted && setAnswer({ key, problem: explain(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return answer?.key === key ? answer : {};
}
