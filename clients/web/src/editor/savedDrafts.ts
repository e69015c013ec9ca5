// What passes between a draft and its table on the server: saving, opening and deleting.

import { errorMessage, fetchTableFile, Refusal } from "../net/httpApi";
import type { FoundTable, SavedTable, SaveResult } from "../net/protocol";
import {
  deleteTable,
  fetchOwnTables,
  findTables,
  newTableId,
  saveTable,
} from "../net/savedTablesApi";
import { isSurprise } from "../ui/generatedTables";
import { driverName } from "../ui/home/NameField";
import { claimStoredTables } from "../ui/savedTables/claimStoredTables";
import { findIfSaved, isOldVersion } from "../ui/savedTables/useSavedTables";
import type { Draft } from "./draft";
import type { StoredDraft } from "./draftStore";
import { asEditable } from "./table/editable";
import { BLANK_TABLE, type TableFile, titled, titleOf } from "./table/tableFile";

export const NOT_EDITABLE = "That table is written in a way that the editor cannot show.";

/** What the server has of this person's, and of the tables that the drafts were saved to. */
export interface OnServer {
  own: SavedTable[];
  found: FoundTable[];
}

/** A draft of storage format 2 has a version's name, and no id. */
function serverName({ tableId, savedAs }: StoredDraft): string | undefined {
  return tableId ?? savedAs;
}

export function tableOf(draft: StoredDraft, found: FoundTable[]): SavedTable | undefined {
  return found.find(({ asked }) => asked === serverName(draft))?.table;
}

async function findTablesOf(drafts: StoredDraft[]): Promise<FoundTable[]> {
  await claimStoredTables();
  return findTables(drafts.flatMap((each) => serverName(each) ?? []));
}

export async function fetchOnServer(drafts: StoredDraft[]): Promise<OnServer> {
  const found = await findTablesOf(drafts);
  return { found, own: await fetchOwnTables() };
}

/** Saves the open draft. `over` names a newer version, for this one to take the place of. */
export async function saveDraft({ file }: Draft, over?: string): Promise<SaveResult> {
  file.followOtherTab();
  const open = file.stored.value;
  const { id, table, savedAs, copyOf } = open;
  let tableId = open.tableId;
  if (!tableId) {
    const known = savedAs ? tableOf(open, await findTablesOf([open])) : undefined;
    tableId = known?.id ?? newTableId();
    // Stored before it is sent, so that a save whose answer is lost goes to the same table again.
    file.link(id, { tableId });
  }
  const saved = await saveTable(tableId, titled(table), driverName(), over ?? savedAs ?? copyOf);
  file.link(id, { tableId: saved.table.id, savedAs: saved.version.name }, table);
  return saved;
}

/** Gives the open draft its table's newest version, as a step that can be undone. */
export async function takeNewest({ file }: Draft, newest: SavedTable): Promise<void> {
  const { id, step } = file.stored.value;
  const table = await fetchEditable(newest.name);
  if (file.stored.value.id !== id || file.stored.value.step !== step) return;
  file.change(table);
  file.link(id, { tableId: newest.id, savedAs: newest.name }, table);
}

/** Opens a draft. One with no changes of its own catches up with what was saved elsewhere. */
export async function openDraft(draft: Draft, id: string, saved?: SavedTable): Promise<void> {
  draft.open(id);
  const open = draft.file.stored.value;
  if (open.id !== id || !saved?.mine || open.changedSinceSave || open.savedAs === saved.name)
    return;
  await takeNewest(draft, saved).catch((error) => {
    draft.message.value = errorMessage(error);
  });
}

/** Opens the newest version of one's own table as itself, and anything else as a copy. */
export async function openFromServer(draft: Draft, name: string): Promise<void> {
  try {
    const found = await findIfSaved(name);
    if (found?.table.mine && !isOldVersion(found)) return await openOwn(draft, found.table);
    const table = await fetchEditable(found?.version.name ?? name);
    const title = isSurprise(name) ? table.title : `${titleOf(table).slice(0, 59)} copy`;
    draft.create({ ...table, title }, { copyOf: found?.version.name });
  } catch (error) {
    draft.message.value = errorMessage(error);
  }
}

async function openOwn(draft: Draft, saved: SavedTable): Promise<void> {
  const drafts = draft.file.all();
  const found = await findTablesOf(drafts);
  const here = drafts.find((each) => tableOf(each, found)?.id === saved.id);
  if (here) await openDraft(draft, here.id, saved);
  else draft.create(await fetchEditable(saved.name), { tableId: saved.id, savedAs: saved.name });
}

async function fetchEditable(name: string): Promise<TableFile> {
  const table = asEditable(await fetchTableFile(name));
  if (!table) throw new Refusal("no_table", NOT_EDITABLE);
  return table;
}

/** The server goes first, so a failure leaves everything as it was. Its table goes with its last draft. */
export async function deleteDraftAndTable(draft: Draft, doomed: StoredDraft): Promise<void> {
  if (serverName(doomed)) {
    const others = draft.file.all().filter(({ id }) => id !== doomed.id);
    const found = await findTablesOf([doomed, ...others]);
    const saved = tableOf(doomed, found);
    if (saved?.mine && others.every((each) => tableOf(each, found)?.id !== saved.id))
      await deleteTable(saved.id);
  }
  draft.file.remove(doomed.id);
  if (doomed.id !== draft.file.stored.value.id) return;
  const [next] = draft.file.all();
  if (next) draft.open(next.id);
  else draft.create(BLANK_TABLE);
}
