import { useEffect, useMemo, useState } from "preact/hooks";
import { Listeners } from "../listeners";
import { createTestDriveRoom, errorMessage } from "../net/httpApi";
import { useOneAtATime } from "../ui/doubleClicks";
import { goHome } from "../ui/pageAddress";
import { enterRoom } from "../ui/room/JoinRoom";
import { Icon } from "../ui/widgets/Icon";
import { RadioGroup } from "../ui/widgets/RadioGroup";
import { MyTablesDialog } from "./dialogs/MyTablesDialog";
import { NewTableDialog } from "./dialogs/NewTableDialog";
import { ShareDialog } from "./dialogs/ShareDialog";
import { downloadTable } from "./downloadTable";
import { Draft } from "./draft";
import { Importer } from "./importer";
import { onEditorKey } from "./keys";
import { TableMap } from "./map/TableMap";
import { CircuitChoices } from "./panel/CircuitChoices";
import { ProblemList } from "./panel/ProblemList";
import { PropPalette } from "./panel/PropPalette";
import { RoadChoice, RoadSettings } from "./panel/RoadSettings";
import { SelectionSettings } from "./panel/SelectionSettings";
import { TableSettings } from "./panel/TableSettings";
import { openFromServer } from "./savedDrafts";
import { titled } from "./table/tableFile";

const MESSAGE_MS = 9000;
const TABS = ["Table", "Roads"].map((name) => ({ value: name, name }));

/** It outlasts the editor's screen, so a test drive loses nothing even if no storage works. */
let tabsDraft: Draft | undefined;

function resumeDraft(): Draft {
  if (tabsDraft) tabsDraft.file.followOtherTab();
  else {
    const draft = new Draft();
    addEventListener("beforeunload", (event) => {
      if (draft.file.storageFailed.value) event.preventDefault();
    });
    tabsDraft = draft;
  }
  return tabsDraft;
}

/** The table editor's page. `copyOf` names a table on the server to start from. */
export function Editor({ copyOf }: { copyOf: string }) {
  const draft = useMemo(resumeDraft, []);
  const importer = useMemo(() => new Importer(draft), [draft]);
  const [tab, setTab] = useState("Table");
  useEffect(() => draft.check.start(), [draft]);
  useEffect(() => listenToWindow(draft, importer), [draft, importer]);
  useEffect(() => {
    history.replaceState(null, "", "?edit"); // so that a reload makes no second copy
    if (copyOf) void openFromServer(draft, copyOf);
  }, [copyOf]);
  useEffect(() => {
    const timer = setTimeout(() => {
      draft.message.value = "";
    }, MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [draft.message.value]);

  const selection = draft.selection.value;
  return (
    <main class="editor">
      <Toolbar draft={draft} importer={importer} />
      <TableMap draft={draft} />
      <aside>
        <CircuitChoices importer={importer} />
        <ProblemList draft={draft} />
        <RoadChoice draft={draft} />
        {selection && <SelectionSettings draft={draft} {...selection} />}
        <RadioGroup label="Edit" variant="tabs" choices={TABS} selected={tab} onChange={setTab} />
        {tab === "Roads" ? (
          <RoadSettings draft={draft} />
        ) : (
          <>
            {!selection && <TableSettings draft={draft} />}
            <PropPalette draft={draft} />
          </>
        )}
      </aside>
      <div class="editor-message" role="status">
        {draft.message.value && <p class="toast">{draft.message}</p>}
      </div>
    </main>
  );
}

function Toolbar({ draft, importer }: { draft: Draft; importer: Importer }) {
  const oneAtATime = useOneAtATime();
  const testDrive = () =>
    oneAtATime(() =>
      createTestDriveRoom(titled(draft.table.value), draft.route.value).then(
        (room) => enterRoom(room, { ready: true }),
        (error) => {
          draft.message.value = errorMessage(error);
        },
      ),
    );
  return (
    <header>
      <button type="button" class="icon" aria-label="Home" onClick={goHome}>
        <Icon path="M4 11l8-7 8 7M6 10v10h12V10" />
      </button>
      <h1>Editor</h1>
      <MyTablesDialog draft={draft} />
      <NewTableDialog draft={draft} importer={importer} />
      <button
        type="button"
        class="icon"
        aria-label="Undo"
        disabled={!draft.file.history.value.undo.length}
        onClick={() => draft.step("undo")}
      >
        <Icon path="M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3" />
      </button>
      <button
        type="button"
        class="icon"
        aria-label="Redo"
        disabled={!draft.file.history.value.redo.length}
        onClick={() => draft.step("redo")}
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
      <button
        type="button"
        class="primary"
        disabled={!draft.check.raceable.value}
        onClick={testDrive}
      >
        Test drive
      </button>
    </header>
  );
}

function listenToWindow(draft: Draft, importer: Importer): () => void {
  const listeners = new Listeners();
  const onDrag = (event: DragEvent) => {
    event.preventDefault();
    const file = event.type === "drop" && event.dataTransfer?.files[0];
    if (file) void importer.load(file);
  };
  for (const type of ["dragover", "drop"]) listeners.add(window, type, onDrag);
  listeners.add(window, "keydown", (event: KeyboardEvent) => onEditorKey(draft, event));
  for (const type of ["storage", "pageshow"])
    listeners.add(window, type, () => draft.file.followOtherTab());
  listeners.add(window, "pagehide", () => draft.file.rememberForReturn());
  return () => {
    listeners.removeAll();
    draft.file.rememberForReturn();
  };
}
