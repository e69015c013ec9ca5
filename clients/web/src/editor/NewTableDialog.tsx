// The ways that a table comes into the editor: drawn afresh, copied, or imported from a file.

import { useEffect, useState } from "preact/hooks";
import { Listeners } from "../listeners";
import { errorMessage, fetchTableFile, importFile } from "../net/httpApi";
import { useCatalogue } from "../ui/useServerData";
import { Dialog } from "../ui/widgets/Dialog";
import { Select } from "../ui/widgets/Select";
import { Toggle } from "../ui/widgets/Toggle";
import type { Draft } from "./draft";
import { type TableFile, withoutRoad } from "./tableFile";

const MAX_FILE_BYTES = 1024 * 1024;

interface Props {
  draft: Draft;
  open(table: TableFile): void;
}

export interface Importer {
  /** A file with several circuits, waiting for one to be chosen. */
  multiCircuitFile: { file: File; names: string[] } | undefined;
  faithful: boolean;
  setFaithful(on: boolean): void;
  load(file: File, circuit?: string): void;
}

/** Imports files that are chosen in the dialog or dropped on the page. */
export function useImporter({ draft, open }: Props): Importer {
  const [multiCircuitFile, setMultiCircuitFile] = useState<Importer["multiCircuitFile"]>();
  const [faithful, setFaithful] = useState(false);
  const load = async (file: File, circuit?: string) => {
    if (file.size > MAX_FILE_BYTES) {
      draft.message.value =
        "That file is over 1 MiB. The command tabletop-turbo track import takes larger ones.";
      return;
    }
    draft.message.value = "Importing…";
    try {
      const imported = await importFile(file, {
        faithful: `${faithful}`,
        ...(circuit && { circuit }),
      });
      setMultiCircuitFile(imported.table ? undefined : { file, names: imported.circuits });
      if (imported.table) open(imported.table as unknown as TableFile);
      draft.message.value = imported.notes.join(" ");
    } catch (error) {
      draft.message.value = errorMessage(error);
    }
  };
  useEffect(() => {
    const listeners = new Listeners();
    const onDrag = (event: DragEvent) => {
      event.preventDefault();
      const file = event.type === "drop" && event.dataTransfer?.files[0];
      if (file) void load(file);
    };
    for (const type of ["dragover", "drop"]) listeners.add(window, type, onDrag);
    return listeners.removeAll;
  });
  return { multiCircuitFile, faithful, setFaithful, load };
}

/** Offers an empty table, a copy of one on the server, or a file to import. */
export function NewTableDialog({ draft, open, importer }: Props & { importer: Importer }) {
  const tables = useCatalogue()?.tables ?? [];
  const close = () => document.querySelector("dialog")?.close();
  const copy = (name: string) =>
    fetchTableFile<TableFile>(name).then(open, (error) => {
      draft.message.value = errorMessage(error);
    });
  return (
    <Dialog title="New">
      <button
        type="button"
        class="primary"
        onClick={() => {
          open({ ...withoutRoad(draft.table.value), course: undefined });
          close();
        }}
      >
        Draw a road
      </button>
      <Select
        label="Start from a table"
        value=""
        options={[
          ["", "Choose one"],
          ...tables.map(({ name, title }): [string, string] => [name, title]),
        ]}
        onChange={(name) => {
          void copy(name);
          close();
        }}
      />
      <label class="field">
        <span>
          Import a table, a centreline CSV, GeoJSON or SVG. You can also drop one on the map.
        </span>
        <input
          type="file"
          onChange={({ currentTarget: { files } }) => {
            if (files?.[0]) importer.load(files[0]);
            close();
          }}
        />
      </label>
      <Toggle
        label="Keep a real circuit's proportions"
        checked={importer.faithful}
        onChange={importer.setFaithful}
      />
      <p class="secondary-text">Undo brings back what you have now.</p>
    </Dialog>
  );
}
