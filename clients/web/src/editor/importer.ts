// Brings a file into the editor, as a draft of its own.

import { signal } from "@preact/signals";
import { errorMessage, importFile } from "../net/httpApi";
import type { CircuitChoice } from "../net/protocol";
import type { Draft } from "./draft";
import { NOT_EDITABLE } from "./savedDrafts";
import { asEditable } from "./table/editable";

const MAX_UPLOAD_BYTES = 8 * 1024 * 1024;
const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** An export from OpenStreetMap is often too large to send as it is, and packs to about a tenth. */
async function gzipped(file: File): Promise<File> {
  if (typeof CompressionStream === "undefined") return file; // before Safari 16.4
  const packed = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
  return new File([await packed.blob()], file.name);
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
      return "That file is over 32 MiB. Export a smaller area, or fewer laps.";
    const upload = file.size > MAX_UPLOAD_BYTES ? await gzipped(file) : file;
    if (upload.size > MAX_UPLOAD_BYTES)
      return "That file is too large to send. Zip it, or use the command tabletop-turbo track import.";
    const options = {
      faithful: `${this.faithful.value}`,
      ...(circuit && { circuit: `${circuit}` }),
    };
    const imported = await importFile(upload, options);
    if (!imported.table) {
      this.waiting.value = { file, choices: imported.choices, doubt: imported.notes[0] };
      return "";
    }
    const table = asEditable(imported.table);
    if (table) this.draft.create(table);
    return table ? imported.notes.join(" ") : NOT_EDITABLE;
  }
}
