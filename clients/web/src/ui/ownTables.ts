import type { TableSummary } from "../net/protocol";
import { preference } from "../stored";
import { useCatalogue, useSummary } from "./useLoaded";

const MOST_KEPT = 5;
const kept = preference<string[]>("tables", []);

/** Has an uploaded table offered in this browser's rooms from now on. */
export function keepTable(name: string): string {
  kept.value = [name, ...kept.value.filter((each) => each !== name)].slice(0, MOST_KEPT);
  return name;
}

export function isDraft(table: string): boolean {
  return table.startsWith("draft-");
}

/** The server's own tables, this browser's, and the one named. */
export function useTables(also?: string): TableSummary[] {
  const listed = useCatalogue()?.tables;
  if (!listed) return [];
  const own = [...new Set([...kept.value, ...(also ? [also] : [])])];
  const unlisted = own.filter((name) => listed.every((table) => table.name !== name));
  return [...listed, ...unlisted.flatMap((name) => useSummary(name) ?? [])];
}
