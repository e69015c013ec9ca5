// The tables that this browser has raced on, or opened a room for by a link.

import { storedSignal } from "../browserStorage";
import type { CarClass, TableSummary } from "../net/protocol";
import { tableTitle } from "../serverText/names";
import { isSurprise } from "./generatedTables";
import { tablesOfOldFormats } from "./savedTables/claimStoredTables";
import { useCatalogue, useTableSummaries, useTableTitles } from "./useServerData";

const MOST_RACED = 200;

/** The latest first. */
const racedTables = storedSignal<string[]>("raced-tables", []);
const titles = storedSignal<Record<string, string>>("table-titles", {});

export interface NamedTable {
  name: string;
  title: string;
}

/** A saved table may be among them in several versions. */
export function racedTableNames(): string[] {
  return [...new Set([...racedTables.value, ...tablesOfOldFormats()])];
}

/** Adds them after those that are here. */
export function addRaced(names: string[]): void {
  racedTables.value = [...new Set([...racedTables.value, ...names])].slice(0, MOST_RACED);
}

/** So that Records offers it, and Your races has its title. */
export function rememberRaced({ name, title }: NamedTable): void {
  if (!isUpload(name) && !isSurprise(name)) return;
  const others = racedTables.value.filter((each) => each !== name);
  racedTables.value = [name, ...others].slice(0, MOST_RACED);
  const kept = racedTableNames();
  const known = Object.entries({ ...titles.value, [name]: title });
  titles.value = Object.fromEntries(known.filter(([each]) => kept.includes(each)));
}

/** As `useTableTitles`, but with the real title of any table that this browser has met. */
export function useKnownTitles(): (name: string) => string {
  const titleOf = useTableTitles();
  return (name) => {
    const title = titles.value[name];
    return title ? tableTitle({ name, title }) : titleOf(name);
  };
}

/** Whether it is a table on a test drive from the editor. */
export function isDraft(table: string): boolean {
  return table.startsWith("draft-");
}

export function isUpload(table: string): boolean {
  return table.startsWith("upload-");
}

/** The server's own tables, and those named. */
export function useTables(...extra: (string | undefined)[]): TableSummary[] {
  const listed = useCatalogue()?.tables;
  const named = [...new Set(extra.flatMap((name) => name || []))];
  const unlisted = named.filter((name) => listed?.every((table) => table.name !== name));
  return [...(listed ?? []), ...useTableSummaries(unlisted)];
}

export function useCarsOn(table: string): CarClass[] {
  const shipped = useCatalogue()?.cars ?? [];
  return useTables(table).find(({ name }) => name === table)?.cars ?? shipped;
}
