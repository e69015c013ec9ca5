// Requests about saved tables. Each is harmless to repeat. A `name` is a table's id or a version's.

import { asThisDevice, longTimeout, requestJson } from "./httpApi";
import type { FoundTable, ListedTable, SavedTable, SaveResult, TableVersion } from "./protocol";

const MOST_NAMES_AT_ONCE = 250;

function ask<T>(method: string, path: string, body?: object): Promise<T> {
  const headers = { ...asThisDevice().headers, "content-type": "application/json" };
  return requestJson(path, body, { method, headers, ...longTimeout() });
}

function pathOf(name: string): string {
  return `api/saved-tables/${encodeURIComponent(name)}`;
}

async function askAboutAll(path: string, names: string[]): Promise<FoundTable[]> {
  const found: FoundTable[] = [];
  for (let from = 0; from < names.length; from += MOST_NAMES_AT_ONCE) {
    const some = names.slice(from, from + MOST_NAMES_AT_ONCE);
    found.push(...(await ask<FoundTable[]>("POST", path, { names: some })));
  }
  return found;
}

/** Whether it is a saved table's id, or the name of one of its versions. */
export function isSaved(name: string): boolean {
  return /^(saved|upload)-/.test(name);
}

/** The page makes it up, so that a save that is sent twice makes one table. */
export function newTableId(): string {
  const words = [...crypto.getRandomValues(new Uint32Array(3))];
  return `saved-${words.map((word) => word.toString(16).padStart(8, "0")).join("")}`;
}

/** `base` is the version that the file was made from. */
export function saveTable(id: string, file: object, author: string, base = "") {
  return ask<SaveResult>("PUT", `${pathOf(id)}?${new URLSearchParams({ author, base })}`, file);
}

export function deleteTable(name: string): Promise<null> {
  return ask("DELETE", pathOf(name));
}

export function fetchOwnTables(): Promise<SavedTable[]> {
  return ask("GET", "api/saved-tables");
}

export function findTable(name: string): Promise<FoundTable> {
  return ask("GET", pathOf(name));
}

/** Those that the server does not have are left out. */
export function findTables(names: string[]): Promise<FoundTable[]> {
  return askAboutAll("api/saved-tables/lookup", names);
}

/** Makes this device the author of those that have none, and were saved from its address. */
export function claimTables(names: string[]): Promise<FoundTable[]> {
  return askAboutAll("api/saved-tables/claim", names);
}

export function fetchVersions(name: string): Promise<TableVersion[]> {
  return ask("GET", `${pathOf(name)}/versions`);
}

export function nameAuthor(name: string): Promise<null> {
  return ask("PUT", "api/author", { name });
}

export function fetchListedTables(): Promise<ListedTable[]> {
  return ask("GET", "api/listed-tables");
}

export function setListed(name: string, listed: boolean): Promise<null> {
  return ask(listed ? "PUT" : "DELETE", `api/listed-tables/${encodeURIComponent(name)}`);
}
