// The drafts that this browser keeps. Each has a key of its own, so no tab's write undoes another's.

import { sorted } from "../arrays";
import {
  DRAFT_PREFIX,
  readStored,
  removeStored,
  storedKeysAfter,
  writeStored,
} from "../browserStorage";
import { asEditable } from "./table/editable";
import type { TableFile } from "./table/tableFile";

const VERSION = 1;
const MOST_HISTORY_CHARACTERS = 1_000_000;

export interface StoredDraft {
  id: string;
  table: TableFile;
  changedAtMs: number;
  /** The name that the server gave it when it was last saved. */
  savedAs?: string;
  /** Whether it has been changed since then. */
  changedSinceSave?: boolean;
}

export interface History {
  undo: TableFile[];
  redo: TableFile[];
}

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function readDraft(id: string): StoredDraft | undefined {
  const stored = readStored<Partial<StoredDraft>>("localStorage", DRAFT_PREFIX + id, {});
  const table = asEditable(stored.table);
  return table && { changedAtMs: 0, ...stored, id, table };
}

/** False if the browser would not keep it. */
export function writeDraft({ id, ...draft }: StoredDraft): boolean {
  return writeStored("localStorage", DRAFT_PREFIX + id, { ...draft, version: VERSION });
}

export function deleteDraft(id: string): void {
  removeStored("localStorage", DRAFT_PREFIX + id);
}

/** The latest first. */
export function allDrafts(): StoredDraft[] {
  adoptSingleDraft();
  const drafts = storedKeysAfter("localStorage", DRAFT_PREFIX).flatMap((id) => readDraft(id) ?? []);
  return sorted(drafts, (a, b) => b.changedAtMs - a.changedAtMs);
}

/** Storage format 1 has one draft, under `draft`. That key is left as it is. */
function adoptSingleDraft(): void {
  const table = asEditable(readStored("localStorage", "draft", {}));
  if (!table || readStored("localStorage", "draft-adopted", false)) return;
  if (writeDraft({ id: newDraftId(), table, changedAtMs: 0 }))
    writeStored("localStorage", "draft-adopted", true);
}

/** What a tab needs to go on where it left off, after a reload or a test drive. */
export interface TabState extends History {
  id: string;
  route: string;
}

export function readTabState(): Partial<TabState> {
  const state = readStored<Partial<TabState>>("sessionStorage", "editor", {});
  const steps = (tables: TableFile[] = []) => tables.flatMap((each) => asEditable(each) ?? []);
  return { ...state, undo: steps(state.undo), redo: steps(state.redo) };
}

/** Of a large table's history, only the nearest steps fit. */
export function writeTabState(state: TabState, table: TableFile): void {
  const steps = Math.floor(MOST_HISTORY_CHARACTERS / JSON.stringify(table).length) + 1;
  const history = { undo: state.undo.slice(-steps), redo: state.redo.slice(-steps) };
  if (!writeStored("sessionStorage", "editor", { ...state, ...history, version: VERSION }))
    writeStored("sessionStorage", "editor", { id: state.id, version: VERSION });
}
