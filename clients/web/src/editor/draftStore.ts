// The drafts that this browser keeps. Each has a key of its own, so no tab's write undoes another's.

import {
  DRAFT_PREFIX,
  readStored,
  removeStored,
  storedKeysAfter,
  writeStored,
} from "../browserStorage";
import { wasOnlyOpened } from "../ui/savedTables/claimStoredTables";
import { asEditable } from "./table/editable";
import { MAIN } from "./table/routes";
import type { TableFile } from "./table/tableFile";

/** Storage format 2 wrote 1 here, and has no `tableId`, `copyOf`, `step`, `others` or `unkept`. */
const VERSION = 2;
/** For each of undo and redo: the open draft's, and all the others' together. The first that fits is used. */
const HISTORY_CHARACTERS = [1_000_000, 200_000, 0];

/** How a draft stands to the server's tables. */
export interface SavedLink {
  /** The table that it saves to. The server may not have it yet. */
  tableId?: string;
  /** The version that it was last saved as, or opened from. */
  savedAs?: string;
  /** The version that it began as a copy of, which its first save credits. */
  copyOf?: string;
}

export interface StoredDraft extends SavedLink {
  id: string;
  table: TableFile;
  changedAtMs: number;
  changedSinceSave?: boolean;
  /** Its `savedAs` may be someone else's table, so it gives no claim to it. */
  onlyOpened?: boolean;
  /** The same for all the changes of one gesture, so that other tabs undo them as one too. */
  step?: string;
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
  const opened = wasOnlyOpened(stored) && { onlyOpened: true };
  return table && { changedAtMs: 0, ...stored, ...opened, id, table };
}

/** False if the browser would not keep it. */
export function writeDraft({ id, ...draft }: StoredDraft): boolean {
  return writeStored("localStorage", DRAFT_PREFIX + id, { ...draft, version: VERSION });
}

export function deleteDraft(id: string): void {
  removeStored("localStorage", DRAFT_PREFIX + id);
}

export function allDrafts(): StoredDraft[] {
  adoptSingleDraft();
  return storedKeysAfter("localStorage", DRAFT_PREFIX).flatMap((id) => readDraft(id) ?? []);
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
  /** The histories of the drafts that are not open, by id. */
  others: Record<string, History>;
  /** The drafts for which localStorage had no room. */
  unkept: StoredDraft[];
}

export function readTabState(): TabState {
  const state = readStored<Partial<TabState>>("sessionStorage", "editor", {});
  const { id = "", route = MAIN, others = {}, unkept = [] } = state;
  const steps = (tables: TableFile[] = []) => tables.flatMap((each) => asEditable(each) ?? []);
  const checked = ({ undo, redo }: Partial<History>) => ({ undo: steps(undo), redo: steps(redo) });
  return {
    id,
    route,
    ...checked(state),
    others: mapHistories(others, checked),
    unkept: unkept.filter(({ table }) => asEditable(table)),
  };
}

/** Steps of history are given up, the furthest first, until the rest fits. */
export function writeTabState(state: TabState): void {
  const otherCount = Object.keys(state.others).length;
  const written = HISTORY_CHARACTERS.some((characters) =>
    writeStored("sessionStorage", "editor", {
      ...state,
      ...nearestSteps(state, characters),
      others: mapHistories(state.others, (each) => nearestSteps(each, characters / otherCount)),
      version: VERSION,
    }),
  );
  // What is there is older, and would bring back drafts as they were.
  if (!written) removeStored("sessionStorage", "editor");
}

function nearestSteps({ undo, redo }: History, characters: number): History {
  const nearest = (tables: TableFile[]) => {
    let [from, left] = [tables.length, characters];
    while (from > 0 && left > 0) left -= JSON.stringify(tables[--from]).length;
    return tables.slice(from);
  };
  return { undo: nearest(undo), redo: nearest(redo) };
}

function mapHistories(histories: Record<string, History>, change: (each: History) => History) {
  return Object.fromEntries(Object.entries(histories).map(([id, each]) => [id, change(each)]));
}
