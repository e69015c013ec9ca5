// Hooks for the server's saved tables. Each list has a table once, as its newest version.

import { t } from "@lingui/core/macro";
import { deviceId } from "../../net/identity";
import type { FoundTable, SavedTable, TableSummary } from "../../net/protocol";
import {
  fetchListedTables,
  fetchOwnTables,
  findTable,
  findTables,
  isSaved,
} from "../../net/savedTablesApi";
import { isSurprise } from "../generatedTables";
import { racedTableNames, useKnownTitles, useTables } from "../uploadedTables";
import { type Requested, useRequest } from "../useQueries";
import { claimStoredTables } from "./claimStoredTables";

const MOST_IN_LOBBY = 5;

export interface OfferedTable {
  name: string;
  title: string;
  author?: string | null;
  /** Why it is offered, in a word for a badge. */
  group: string;
}

export function isOldVersion({ version, table }: FoundTable): boolean {
  return version.name !== table.name;
}

/** Null if the name is not that of a saved table. */
export async function findIfSaved(name: string): Promise<FoundTable | null> {
  return isSaved(name) ? claimStoredTables().then(() => findTable(name)) : null;
}

export function useFoundTable(name: string): Requested<FoundTable | null> {
  return useRequest(["saved-table", name, deviceId.value], () => findIfSaved(name));
}

export function useOwnTables(): Requested<SavedTable[]> {
  return useRequest(["own-tables", deviceId.value], () => claimStoredTables().then(fetchOwnTables));
}

/** The server's own tables, this person's latest few, and the room's, which may be an old version. */
export function useLobbyTables(chosen: string): TableSummary[] {
  const chosenId = useFoundTable(chosen).value?.table.id;
  const own = (useOwnTables().value ?? []).slice(0, MOST_IN_LOBBY);
  return useTables(...own.map(({ id, name }) => (id === chosenId ? chosen : name)), chosen);
}

/** Every saved or surprise table that this person may want, each in the first group that fits. */
export function useOfferedTables(): Requested<OfferedTable[]> {
  const raced = racedTableNames();
  const titleOf = useKnownTitles();
  const request = useRequest(["offered-tables", deviceId.value, raced], async () => {
    await claimStoredTables();
    return Promise.all([fetchOwnTables(), findTables(raced.filter(isSaved)), fetchListedTables()]);
  });
  if (!request.value) return { ...request, value: undefined };
  const [own, found, listed] = request.value;
  const met = raced.flatMap((name) => {
    if (isSurprise(name)) return [{ id: name, name, title: titleOf(name) }];
    const table = found.find(({ asked }) => asked === name)?.table;
    return table && !table.mine ? [table] : [];
  });
  const all = [
    ...own.map((table) => ({
      ...table,
      author: null,
      group: t({ message: "Mine", comment: "Badge on a table that this player made" }),
    })),
    ...met.map((table) => ({
      ...table,
      group: t({ message: "Raced", comment: "Badge on a table that this player has raced on" }),
    })),
    ...listed.map((table) => ({
      ...table,
      group: t({
        message: "Listed",
        comment: "Badge on a table that the server lists for everyone",
      }),
    })),
  ];
  const value = all.filter(({ id }, n) => all.findIndex((other) => other.id === id) === n);
  return { ...request, value };
}
