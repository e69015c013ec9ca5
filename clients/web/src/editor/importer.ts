// The ways that a table comes into the editor from outside. Each starts a draft of its own.

import { signal } from "@preact/signals";
import { errorMessage, fetchTableFile, importFile } from "../net/httpApi";
import type { CircuitChoice } from "../net/protocol";
import { isSurprise } from "../ui/generatedTables";
import type { Draft } from "./draft";
import { asEditable } from "./table/editable";
import { titleOf } from "./table/tableFile";

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const NOT_EDITABLE = "That table is written in a way that the editor cannot show.";

/** With `asOwn`, saving it again takes the place of the table that it came from. */
export async function openFromServer(draft: Draft, name: string, asOwn = false): Promise<void> {
  try {
    const table = asEditable(await fetchTableFile(name));
    if (!table) draft.message.value = NOT_EDITABLE;
    else if (asOwn) draft.create(table, name);
    else if (isSurprise(name)) draft.create(table);
    else draft.create({ ...table, title: `${titleOf(table).slice(0, 59)} copy` });
  } catch (error) {
    draft.message.value = errorMessage(error);
  }
}

/** Opens the files that are chosen in the dialog or dropped on the page. */
export class Importer {
  readonly faithful = signal(false);
  /** A file with several circuits, waiting for one to be chosen. */
  readonly waiting = signal<{ file: File; choices: CircuitChoice[]; doubt?: string } | null>(null);

  constructor(private readonly draft: Draft) {}

  async load(file: File, circuit?: number): Promise<void> {
    this.waiting.value = null;
    this.draft.message.value = "Importing…";
    this.draft.message.value = await this.open(file, circuit).catch(errorMessage);
  }

  /** Returns what to tell the author. */
  private async open(file: File, circuit?: number): Promise<string> {
    if (file.size > MAX_FILE_BYTES)
      return "That file is over 8 MiB. The command tabletop-turbo track import takes larger ones.";
    const options = {
      faithful: `${this.faithful.value}`,
      ...(circuit && { circuit: `${circuit}` }),
    };
    const imported = await importFile(file, options);
    if (!imported.table) {
      this.waiting.value = { file, choices: imported.choices, doubt: imported.notes[0] };
      return "";
    }
    const table = asEditable(imported.table);
    if (table) this.draft.create(table);
    return table ? imported.notes.join(" ") : NOT_EDITABLE;
  }
}
