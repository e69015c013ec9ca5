import { computed, effect, signal } from "@preact/signals";
import { last } from "../arrays";
import { readStored, writeStored } from "../browserStorage";
import type { Prop } from "../draw/props/paintPart";
import { checkTable, errorMessage } from "../net/httpApi";
import type { TableCheck, TableDrawing } from "../net/protocol";
import { type Selection, STARTER_TABLE, type TableFile } from "./tableFile";

const MAX_UNDO_STEPS = 200;
const CHECK_DELAY_MS = 150;
const RETRY_MS = 3000;

/** The table being edited, its history, and what the server last said of it. */
export class Draft {
  readonly table = signal(readStored<TableFile>("localStorage", "draft", STARTER_TABLE));
  readonly selection = signal<Selection | null>(null);
  /** What a click on the map adds: a point of the road, a prop, or nothing. */
  readonly tool = signal<"road" | Prop | null>(this.table.value.centre.length < 3 ? "road" : null);
  readonly undoStack = signal<TableFile[]>([]);
  readonly redoStack = signal<TableFile[]>([]);
  /** The server's latest check, and the table that it was of. */
  readonly lastCheck = signal<(TableCheck & { table: TableFile }) | null>(null);
  /** The last road that could be drawn. */
  readonly drawing = signal<TableDrawing | null>(null);
  readonly message = signal("");
  readonly raceable = computed(
    () => this.lastCheck.value?.table === this.table.value && this.lastCheck.value.ok,
  );
  private gesture: string | undefined;
  private checking = false;

  /**
   * Stores and checks the table after each change, until the function that it returns is called.
   */
  startAutosave(): () => void {
    return effect(() => {
      writeStored("localStorage", "draft", this.table.value);
      const timer = setTimeout(() => this.check(), CHECK_DELAY_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Changes in a row that name the same gesture are undone as one. */
  change(table: TableFile, gesture?: string): void {
    if (!gesture || gesture !== this.gesture)
      this.undoStack.value = [...this.undoStack.value, this.table.value].slice(-MAX_UNDO_STEPS);
    this.gesture = gesture;
    this.redoStack.value = [];
    this.table.value = table;
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  replace(table: TableFile): void {
    this.selection.value = this.drawing.value = null;
    this.tool.value = table.centre.length ? null : "road";
    this.change(table);
  }

  undo(): void {
    this.stepHistory(this.undoStack, this.redoStack);
  }

  redo(): void {
    this.stepHistory(this.redoStack, this.undoStack);
  }

  private stepHistory(from: typeof this.undoStack, to: typeof this.undoStack): void {
    const table = last(from.value);
    if (!table) return;
    this.selection.value = null;
    this.endGesture();
    to.value = [...to.value, this.table.value];
    from.value = from.value.slice(0, -1);
    this.table.value = table;
  }

  /** Sends one check at a time, so that a slow server is asked less often and answers in order. */
  private async check(): Promise<void> {
    const table = this.table.peek();
    if (this.checking || this.lastCheck.peek()?.table === table) return;
    if (table.centre.length < 3) {
      this.lastCheck.value = this.drawing.value = null;
      return;
    }
    this.checking = true;
    try {
      const checked = await checkTable(table);
      this.lastCheck.value = { ...checked, table };
      this.drawing.value = checked.drawing ?? this.drawing.peek();
    } catch (error) {
      this.message.value = errorMessage(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.checking = false;
    if (this.table.peek() !== this.lastCheck.peek()?.table)
      setTimeout(() => this.check(), CHECK_DELAY_MS);
  }
}
