import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { createTestDriveRoom, errorMessage, fetchTableFile } from "../net/httpApi";
import { useOneAtATime } from "../ui/doubleClicks";
import { goHome } from "../ui/pageAddress";
import { enterRoom } from "../ui/room/JoinRoom";
import { Icon } from "../ui/widgets/Icon";
import { Select } from "../ui/widgets/Select";
import { downloadTable } from "./downloadTable";
import { Draft } from "./draft";
import { Inspector } from "./Inspector";
import { TableMap } from "./map/TableMap";
import type { Viewport } from "./map/viewport";
import { NewTableDialog, useImporter } from "./NewTableDialog";
import { ProblemList } from "./ProblemList";
import { PropPalette } from "./PropPalette";
import { ShareDialog } from "./ShareDialog";
import { removeSelection, type TableFile } from "./tableFile";

const MESSAGE_MS = 9000;

/** The table editor's page. `copyOf` names a table on the server to start from. */
export function Editor({ copyOf }: { copyOf: string }) {
  const draft = useMemo(() => new Draft(), []);
  const viewport = useSignal<Viewport | null>(null);
  const open = (table: TableFile) => {
    draft.replace(table);
    viewport.value = null;
  };
  const showError = (error: unknown) => {
    draft.message.value = errorMessage(error);
  };
  const importer = useImporter({ draft, open });
  useEffect(() => draft.startAutosave(), [draft]);
  useEffect(() => listenForKeys(draft), [draft]);
  useEffect(() => {
    history.replaceState(null, "", "?edit"); // so a reload does not overwrite the draft
    if (copyOf) fetchTableFile<TableFile>(copyOf).then(open, showError);
  }, [copyOf]);
  useEffect(() => {
    const timer = setTimeout(() => {
      draft.message.value = "";
    }, MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [draft.message.value]);

  const oneAtATime = useOneAtATime();
  const testDrive = () =>
    oneAtATime(() =>
      createTestDriveRoom(draft.table.value).then(
        (room) => enterRoom(room, { ready: true }),
        showError,
      ),
    );
  const { multiCircuitFile } = importer;
  return (
    <main class="editor">
      <header>
        <button type="button" class="icon" aria-label="Home" onClick={goHome}>
          <Icon path="M4 11l8-7 8 7M6 10v10h12V10" />
        </button>
        <h1>Editor</h1>
        <NewTableDialog draft={draft} open={open} importer={importer} />
        <button
          type="button"
          class="icon"
          aria-label="Undo"
          disabled={!draft.undoStack.value.length}
          onClick={() => draft.undo()}
        >
          <Icon path="M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3" />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Redo"
          disabled={!draft.redoStack.value.length}
          onClick={() => draft.redo()}
        >
          <Icon path="M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3" />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Download"
          onClick={() => downloadTable(draft.table.value)}
        >
          <Icon path="M12 4v11M7 10l5 5 5-5M5 20h14" />
        </button>
        <ShareDialog draft={draft} />
        <button type="button" class="primary" disabled={!draft.raceable.value} onClick={testDrive}>
          Test drive
        </button>
      </header>
      <TableMap draft={draft} chosenViewport={viewport} />
      <aside>
        {multiCircuitFile && (
          <Select
            label="That file holds several circuits"
            value=""
            options={[
              ["", "Choose one"],
              ...multiCircuitFile.names.map((name, n): [string, string] => [`${n + 1}`, name]),
            ]}
            onChange={(circuit) => importer.load(multiCircuitFile.file, circuit)}
          />
        )}
        <ProblemList
          draft={draft}
          showOnMap={(x, y) => {
            viewport.value = { x, y, scale: Math.max(viewport.value?.scale ?? 0, 0.4) };
          }}
        />
        <Inspector draft={draft} />
        <PropPalette draft={draft} />
      </aside>
      <div role="status">{draft.message.value && <p class="toast">{draft.message}</p>}</div>
    </main>
  );
}

function listenForKeys(draft: Draft): () => void {
  const onKeyDown = (event: KeyboardEvent) => {
    if ((event.target as Element).matches("input:not([type]), dialog *")) return;
    const [key, selection] = [event.key.toLowerCase(), draft.selection.value];
    const command = event.ctrlKey || event.metaKey;
    if (command && (key === "y" || (key === "z" && event.shiftKey))) draft.redo();
    else if (command && key === "z") draft.undo();
    else if (key === "escape") draft.tool.value = draft.selection.value = null;
    else if (selection && (key === "delete" || key === "backspace")) {
      draft.selection.value = null;
      draft.change(removeSelection(draft.table.value, selection));
    } else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKeyDown);
  return () => removeEventListener("keydown", onKeyDown);
}
