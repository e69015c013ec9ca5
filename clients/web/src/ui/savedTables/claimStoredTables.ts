// Storage formats 1 and 2 name saved tables by content, and the server may know no author for them.

import { DRAFT_PREFIX, readStored, storedKeysAfter, writeStored } from "../../browserStorage";
import { STARTER_TABLE } from "../../editor/table/tableFile";
import { Refusal } from "../../net/httpApi";
import { claimTables, findTables, isSaved } from "../../net/savedTablesApi";

interface OldDraft {
  savedAs?: string;
  tableId?: string;
  changedSinceSave?: boolean;
  onlyOpened?: boolean;
}

let claiming: Promise<void> | undefined;

/** Tables that were saved here, mixed with others' that were opened by a link. It is never written. */
export function tablesOfOldFormats(): string[] {
  return readStored<string[]>("localStorage", "tables", []);
}

/**
 * Storage format 2 gives `savedAs` to a draft of anyone's link that is opened from My tables. Only a
 * save or a change sets `changedSinceSave`, so `onlyOpened` carries the answer past a later change.
 */
export function wasOnlyOpened(draft: OldDraft): boolean {
  const { savedAs, tableId, changedSinceSave, onlyOpened } = draft;
  return Boolean(savedAs && !tableId && (onlyOpened || changedSinceSave === undefined));
}

/** Await it before asking whose a table is. It asks once a visit, or again if it got no answer. */
export function claimStoredTables(): Promise<void> {
  claiming ??= claim().catch((error) => {
    claiming = undefined;
    // A visitor who may not change tables, being banned or too fast, may still read them.
    if (!(error instanceof Refusal)) throw error;
  });
  return claiming;
}

/** Of storage format 1. Everyone who opened the editor has the starter's title, so that shows nothing. */
function titleOfSingleDraft(): string | undefined {
  const title = readStored<{ title?: string }>("localStorage", "draft", {}).title?.trim();
  return title === STARTER_TABLE.title ? undefined : title;
}

/** Only a draft shows that a table was made here: it was saved as it, or in format 1 has its title. */
async function claim(): Promise<void> {
  const settled = readStored<string[]>("localStorage", "claimed-tables", []);
  const savedAs = storedKeysAfter("localStorage", DRAFT_PREFIX)
    .map((id) => readStored<OldDraft>("localStorage", DRAFT_PREFIX + id, {}))
    .filter((draft) => !draft.tableId && !wasOnlyOpened(draft))
    .flatMap((draft) => draft.savedAs ?? []);
  const title = titleOfSingleDraft();
  const names = [...new Set([...savedAs, ...(title ? tablesOfOldFormats() : [])])];
  const found = await findTables(names.filter((name) => isSaved(name) && !settled.includes(name)));
  const made = found.filter(
    ({ asked, version }) => savedAs.includes(asked) || version.title === title,
  );
  const claimed = await claimTables(made.map(({ asked }) => asked));
  // One that was refused is asked for at the next visit, which may be from the right address.
  const own = claimed.filter(({ table }) => table.mine).map(({ asked }) => asked);
  if (own.length) writeStored("localStorage", "claimed-tables", [...settled, ...own]);
}
