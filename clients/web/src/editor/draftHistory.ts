import { batch, signal } from "@preact/signals";
import { last } from "../arrays";
import {
  allDrafts,
  type History,
  newDraftId,
  readDraft,
  readTabState,
  type StoredDraft,
  writeDraft,
  writeTabState,
} from "./draftStore";
import { MAIN } from "./table/routes";
import { STARTER_TABLE, type TableFile } from "./table/tableFile";

const MAX_UNDO_STEPS = 200;
const NO_HISTORY: History = { undo: [], redo: [] };

/** The draft that a tab has open, with its undo history. Every change is stored at once. */
export class DraftHistory {
  readonly stored = signal(unstored(STARTER_TABLE));
  readonly history = signal(NO_HISTORY);
  readonly chosenRoute = signal(MAIN);
  readonly storageFailed = signal(false);
  private readonly otherHistories = new Map<string, History>();
  private gesture: string | undefined;

  constructor() {
    const { id = "", route = MAIN, undo = [], redo = [] } = readTabState();
    const own = readDraft(id);
    this.stored.value = own ?? allDrafts()[0] ?? this.stored.value;
    if (!own) return;
    this.history.value = { undo, redo };
    this.chosenRoute.value = route;
  }

  /** Call before the tab leaves the editor. */
  rememberForReturn(): void {
    const { id, table } = this.stored.value;
    writeTabState({ id, route: this.chosenRoute.value, ...this.history.value }, table);
  }

  open(draft: StoredDraft): void {
    this.otherHistories.set(this.stored.value.id, this.history.value);
    this.endGesture();
    batch(() => {
      this.stored.value = draft;
      this.history.value = this.otherHistories.get(draft.id) ?? NO_HISTORY;
      this.chosenRoute.value = MAIN;
    });
    this.rememberForReturn();
  }

  /** Starts another draft. The one that was open stays among this browser's tables. */
  create(table: TableFile, savedAs?: string): void {
    this.open({ ...unstored(table), savedAs });
    if (table.centre.length) this.store({});
  }

  /** Changes in a row that name the same gesture are undone as one. */
  change(table: TableFile, gesture?: string): void {
    const { undo } = this.history.value;
    const sameGesture = gesture !== undefined && gesture === this.gesture;
    this.gesture = gesture;
    this.show(table, {
      undo: sameGesture ? undo : [...undo, this.stored.value.table].slice(-MAX_UNDO_STEPS),
      redo: [],
    });
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  /** One step of undo or redo. */
  step(from: keyof History): void {
    const history = this.history.value;
    const [table, to] = [last(history[from]), from === "undo" ? "redo" : "undo"] as const;
    if (!table) return;
    this.endGesture();
    const moved = {
      [from]: history[from].slice(0, -1),
      [to]: [...history[to], this.stored.value.table],
    };
    this.show(table, { ...history, ...moved });
  }

  noteSaved(savedAs: string, table: TableFile): void {
    this.store({ savedAs, changedSinceSave: table !== this.stored.value.table });
  }

  /** Takes up what another tab has made of this draft. Undo goes back to this tab's own. */
  followOtherTab(): void {
    const [own, theirs] = [this.stored.value, readDraft(this.stored.value.id)];
    if (!theirs || theirs.changedAtMs === own.changedAtMs || this.storageFailed.value) return;
    const undo = [...this.history.value.undo, own.table].slice(-MAX_UNDO_STEPS);
    batch(() => {
      this.stored.value = theirs;
      this.history.value = { undo, redo: [] };
    });
  }

  private show(table: TableFile, history: History): void {
    batch(() => {
      this.history.value = history;
      this.store({ table, changedSinceSave: true });
    });
  }

  /** If another tab has changed the draft unnoticed, this tab's goes on as a draft of its own. */
  private store(changes: Partial<StoredDraft>): void {
    const own = this.stored.value;
    const overtaken = (readDraft(own.id)?.changedAtMs ?? own.changedAtMs) !== own.changedAtMs;
    const next = {
      ...own,
      ...(overtaken && { id: newDraftId(), savedAs: undefined }),
      ...changes,
      changedAtMs: Math.max(Date.now(), own.changedAtMs + 1),
    };
    this.storageFailed.value = !writeDraft(next);
    this.stored.value = this.storageFailed.value ? { ...next, changedAtMs: own.changedAtMs } : next;
    if (overtaken) this.rememberForReturn();
  }
}

function unstored(table: TableFile): StoredDraft {
  return { id: newDraftId(), table, changedAtMs: 0 };
}
