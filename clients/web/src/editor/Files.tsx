// The ways that a table comes into the editor, and goes out.

import { useEffect, useState } from "preact/hooks";
import { explain } from "../net/api";
import { fetchTableFile, importFile, uploadTable } from "../net/editing";
import { Toggle } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { CopyField, usePageForOthers } from "../ui/lobby/Invite";
import { keepTable } from "../ui/ownTables";
import { Select } from "../ui/Select";
import { useAnswer, useCatalogue } from "../ui/useLoaded";
import type { Draft } from "./draft";
import { type Table, withoutRoad } from "./table";

const MOST_BYTES = 1024 * 1024;

interface Props {
  draft: Draft;
  open(table: Table): void;
}

export interface Bringing {
  /** A file with several circuits, waiting for one to be chosen. */
  several: { file: File; names: string[] } | undefined;
  faithful: boolean;
  setFaithful(on: boolean): void;
  bring(file: File, circuit?: string): void;
}

export function useBringing({ draft, open }: Props): Bringing {
  const [several, setSeveral] = useState<Bringing["several"]>();
  const [faithful, setFaithful] = useState(false);
  const bring = async (file: File, circuit?: string) => {
    if (file.size > MOST_BYTES) {
      draft.news.value =
        "That file is over 1 MiB. The command tabletop-turbo track import takes larger ones.";
      return;
    }
    draft.news.value = "Importing…";
    try {
      const answer = await importFile(file, {
        faithful: `${faithful}`,
        ...(circuit && { circuit }),
      });
      setSeveral(answer.table ? undefined : { file, names: answer.circuits });
      if (answer.table) open(answer.table as unknown as Table);
      draft.news.value = answer.notes.join(" ");
    } catch (problem) {
      draft.news.value = explain(problem);
    }
  };
  useEffect(() => {
    const stop = new AbortController();
    const drop = (event: DragEvent) => {
      event.preventDefault();
      const file = event.type === "drop" && event.dataTransfer?.files[0];
      if (file) void bring(file);
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, drop, stop);
    return () => stop.abort();
  });
  return { several, faithful, setFaithful, bring };
}

export function Open({ draft, open, bringing }: Props & { bringing: Bringing }) {
  const tables = useCatalogue()?.tables ?? [];
  const close = () => document.querySelector("dialog")?.close();
  const copy = (name: string) =>
    fetchTableFile<Table>(name).then(open, (problem) => {
      draft.news.value = explain(problem);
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
        choose={(name) => {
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
            if (files?.[0]) bringing.bring(files[0]);
            close();
          }}
        />
      </label>
      <Toggle
        label="Keep a real circuit's proportions"
        on={bringing.faithful}
        set={bringing.setFaithful}
      />
      <p class="quiet">Undo brings back what you have now.</p>
    </Dialog>
  );
}

export function download(table: Table): void {
  const flat = (_: string, value: unknown) =>
    Array.isArray(value) && value.every((each) => typeof each === "number")
      ? `\u0000${value.join(", ")}\u0000`
      : value;
  const text = JSON.stringify(table, flat, 2).replace(/"\\u0000([-+\de., ]*)\\u0000"/g, "[$1]");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${text}\n`], { type: "application/json" }));
  link.download = `${(table.title ?? "").replace(/[^\p{L}\p{N}]+/gu, "-") || "table"}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function Share({ draft }: { draft: Draft }) {
  return (
    <Dialog title="Save and share" disabled={!draft.raceable.value}>
      <Saving table={draft.table.value} />
    </Dialog>
  );
}

function Saving({ table }: { table: Table }) {
  const page = usePageForOthers() ?? location.origin + location.pathname;
  const { value, problem } = useAnswer("save", async () =>
    keepTable((await uploadTable(table)).name),
  );
  if (!value) return <p role="status">{problem ?? "Saving…"}</p>;
  return (
    <>
      <p>Anyone with this link can race it here. It is also among the tables in your rooms.</p>
      <CopyField label="Table link" text={`${page}?table=${value}`} />
      <a class="button primary" href={`?table=${value}`}>
        Race it
      </a>
    </>
  );
}
