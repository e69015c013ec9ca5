import { batch, computed, signal } from "@preact/signals";
import { last, sorted } from "../arrays";
import {
  allDrafts,
  deleteDraft,
  type History,
  newDraftId,
  readDraft,
  readTabState,
  type SavedLink,
  type StoredDraft,
  writeDraft,
  writeTabState,
} from "./draftStore";
import { MAIN } from "./table/routes";
import { STARTER_TABLE, type TableFile } from "./table/tableFile";

const MAX_UNDO_STEPS = 200;
const NO_HISTORY: History = { undo: [], redo: [] };

/** A tab's drafts, each with its undo history, and the one that is open. Each change is stored at once. */
export class DraftHistory {
  readonly stored = signal(unstored(STARTER_TABLE));
  readonly history = signal(NO_HISTORY);
  readonly chosenRoute = signal(MAIN);
  /** The drafts whose latest state the browser refused to store. Only this tab has them. */
  readonly unkept = signal<StoredDraft[]>([]);
  readonly storageFailed = computed(() => this.unkept.value.length > 0);
  /** Counts the changes to the list of drafts that the other signals do not show. */
  private readonly listChanges = signal(0);
  private readonly otherHistories: Map<string, History>;
  private gesture: string | undefined;

  constructor() {
    const { id, route, undo, redo, others, unkept } = readTabState();
    this.unkept.value = unkept;
    this.otherHistories = new Map([...Object.entries(others), [id, { undo, redo }]]);
    const draft = this.read(id) ?? this.all()[0];
    if (draft) this.bringForward(draft);
    if (draft?.id === id) this.chosenRoute.value = route;
  }

  /** The latest first. A component that calls it is drawn again when they change. */
  all(): StoredDraft[] {
    void [this.listChanges.value, this.stored.value];
    const unkept = this.unkept.value;
    const kept = allDrafts().filter(({ id }) => unkept.every((each) => each.id !== id));
    return [...unkept, ...sorted(kept, (a, b) => b.changedAtMs - a.changedAtMs)];
  }

  /** Call before the tab leaves the editor. */
  rememberForReturn(): void {
    const others = [...this.otherHistories].filter(([id]) => this.read(id));
    writeTabState({
      id: this.stored.value.id,
      route: this.chosenRoute.value,
      ...this.history.value,
      others: Object.fromEntries(others),
      unkept: this.unkept.value,
    });
  }

  /** Opens it as it is stored at this moment, since another tab may have changed it. */
  open(id: string): void {
    const draft = this.read(id);
    if (id === this.stored.value.id) this.followOtherTab();
    else if (draft) this.switchTo(draft);
  }

  /** Starts another draft. The one that was open stays among this browser's tables. */
  create(table: TableFile, link: SavedLink = {}): void {
    this.switchTo({ ...unstored(table), ...link });
    if (table.centre.length) this.store({});
  }

  /** The room that this frees may let the unkept drafts be stored. */
  remove(id: string): void {
    deleteDraft(id);
    batch(() => {
      this.unkept.value = this.unkept.value.filter((each) => each.id !== id);
      for (const draft of this.unkept.value) this.store({}, draft);
      this.listChanges.value++;
    });
  }

  /** Changes in a row that name the same gesture are undone as one. */
  change(table: TableFile, gesture?: string): void {
    const { undo } = this.history.value;
    const { table: before, step } = this.stored.value;
    const sameGesture = gesture !== undefined && gesture === this.gesture;
    this.gesture = gesture;
    if (sameGesture) this.show(table, { undo, redo: [] }, step);
    else this.show(table, { undo: [...undo, before].slice(-MAX_UNDO_STEPS), redo: [] });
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

  /** Ties a draft, which may have been closed or changed meanwhile, to a table on the server. */
  link(id: string, link: SavedLink, saved?: TableFile): void {
    this.followOtherTab();
    const draft = id === this.stored.value.id ? this.stored.value : this.read(id);
    if (!draft) return;
    const changedSinceSave = JSON.stringify(saved) !== JSON.stringify(draft.table);
    this.store({ ...link, ...(saved && { changedSinceSave }) }, draft);
  }

  /** Takes up what another tab has made of this draft. Undo goes back to this tab's own. */
  followOtherTab(): void {
    this.listChanges.value++;
    const [own, theirs] = [this.stored.value, this.read(this.stored.value.id)];
    if (!theirs || theirs.changedAtMs === own.changedAtMs) return;
    const undo = [...this.history.value.undo, own.table].slice(-MAX_UNDO_STEPS);
    this.endGesture();
    batch(() => {
      this.stored.value = theirs;
      if (theirs.step !== own.step) this.history.value = { undo, redo: [] };
    });
  }

  private read(id: string): StoredDraft | undefined {
    return this.unkept.value.find((each) => each.id === id) ?? readDraft(id);
  }

  private switchTo(draft: StoredDraft): void {
    this.otherHistories.set(this.stored.value.id, this.history.value);
    this.endGesture();
    this.bringForward(draft);
    this.rememberForReturn();
  }

  private bringForward(draft: StoredDraft): void {
    batch(() => {
      this.stored.value = draft;
      this.history.value = this.otherHistories.get(draft.id) ?? NO_HISTORY;
      this.chosenRoute.value = MAIN;
    });
    this.otherHistories.delete(draft.id);
  }

  private show(table: TableFile, history: History, step = newDraftId()): void {
    batch(() => {
      this.history.value = history;
      this.store({ table, step, changedSinceSave: true });
    });
  }

  /** If another tab has changed the draft unnoticed, this tab's goes on as a copy of it. */
  private store(changes: Partial<StoredDraft>, own = this.stored.value): void {
    const overtaken = (readDraft(own.id)?.changedAtMs ?? own.changedAtMs) !== own.changedAtMs;
    const copyOf = own.savedAs ?? own.copyOf;
    const changed = {
      ...own,
      ...(overtaken && { id: newDraftId(), tableId: undefined, savedAs: undefined, copyOf }),
      ...changes,
    };
    const next = { ...changed, changedAtMs: Math.max(Date.now(), own.changedAtMs + 1) };
    const isKept = writeDraft(next);
    const isOpen = own.id === this.stored.value.id;
    batch(() => {
      const others = this.unkept.value.filter(({ id }) => id !== own.id);
      this.unkept.value = isKept ? others : [changed, ...others];
      if (isOpen) this.stored.value = isKept ? next : changed;
    });
    if (overtaken) this.rememberForReturn();
  }
}

function unstored(table: TableFile): StoredDraft {
  return { id: newDraftId(), table, changedAtMs: 0 };
}
