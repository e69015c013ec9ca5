// The tables that this browser has saved, opened by a link or raced on.

import { storedSignal } from "../browserStorage";
import { fetchListedTables } from "../net/httpApi";
import type { CarClass, TableSummary } from "../net/protocol";
import { isSurprise } from "./generatedTables";
import { useRequest } from "./useQueries";
import { useCatalogue, useTableSummaries, useTableTitles } from "./useServerData";

const MOST_IN_LOBBY = 5;
const MOST_RACED = 200;

/** The latest first. */
export const ownTables = storedSignal<string[]>("tables", []);
const racedTables = storedSignal<string[]>("raced-tables", []);
const titles = storedSignal<Record<string, string>>("table-titles", {});

export interface NamedTable {
  name: string;
  title: string;
}

/** Adds an uploaded table to those that this browser's rooms offer. */
export function rememberTable({ name, title }: NamedTable): void {
  ownTables.value = [name, ...ownTables.value.filter((each) => each !== name)];
  titles.value = { ...titles.value, [name]: title };
}

export function forgetTable(name: string): void {
  ownTables.value = ownTables.value.filter((each) => each !== name);
}

/** So that Records offers it, and Your races has its title. */
export function rememberRaced({ name, title }: NamedTable): void {
  if (!isUpload(name) && !isSurprise(name)) return;
  const others = racedTables.value.filter((each) => each !== name);
  racedTables.value = [name, ...others].slice(0, MOST_RACED);
  const kept = [...ownTables.value, ...racedTables.value];
  const known = Object.entries({ ...titles.value, [name]: title });
  titles.value = Object.fromEntries(known.filter(([each]) => kept.includes(each)));
}

/** As `useTableTitles`, but with the real title of any table that this browser has met. */
export function useKnownTitles(): (name: string) => string {
  const titleOf = useTableTitles();
  return (name) => titles.value[name] || titleOf(name);
}

/** Whether it is a table on a test drive from the editor. */
export function isDraft(table: string): boolean {
  return table.startsWith("draft-");
}

export function isUpload(table: string): boolean {
  return table.startsWith("upload-");
}

/** The server's own tables, the latest few of this browser's, and the one named. */
export function useTables(extra?: string): TableSummary[] {
  const listed = useCatalogue()?.tables;
  const own = [...new Set([...ownTables.value.slice(0, MOST_IN_LOBBY), ...(extra ? [extra] : [])])];
  const unlisted = own.filter((name) => listed?.every((table) => table.name !== name));
  return [...(listed ?? []), ...useTableSummaries(unlisted)];
}

export function useCarsOn(table: string): CarClass[] {
  const shipped = useCatalogue()?.cars ?? [];
  return useTables(table).find(({ name }) => name === table)?.cars ?? shipped;
}

/** The server is asked for any title that is not stored here. */
export function useNamed(names: string[]): NamedTable[] {
  const fetched = useTableSummaries(names.filter((name) => titles.value[name] === undefined));
  return names.flatMap((name) => {
    const title = titles.value[name] ?? fetched.find((table) => table.name === name)?.title;
    return title === undefined ? [] : [{ name, title }];
  });
}

/** Every saved table that this browser knows of, each under the first heading that fits it. */
export function useSavedTables(): [heading: string, tables: NamedTable[]][] {
  const listed = useRequest(["listed tables"], fetchListedTables).value ?? [];
  const own = ownTables.value;
  const raced = racedTables.value.filter((name) => !own.includes(name));
  return [
    ["Mine", useNamed(own)],
    ["Raced", useNamed(raced)],
    ["Listed", listed.filter(({ name }) => !own.includes(name) && !raced.includes(name))],
  ];
}
