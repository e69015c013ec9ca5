import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { explain } from "../net/api";
import { fetchTableFile, testDrive } from "../net/editing";
import { keepToken } from "../net/session";
import { clockTime } from "../ui/format";
import { Icon } from "../ui/Icon";
import { go, goHome } from "../ui/place";
import { Select } from "../ui/Select";
import { admit } from "../ui/Visit";
import { Draft } from "./draft";
import { download, Open, Share, useBringing } from "./Files";
import { Inspector } from "./Inspector";
import type { Lens } from "./lens";
import { TableMap } from "./Map";
import { Palette } from "./Palette";
import { remove, type Table } from "./table";

const NEWS_MS = 9000;

/** `copy` names a table on the server to start from. */
export function Editor({ copy }: { copy: string }) {
  const draft = useMemo(() => new Draft(), []);
  const view = useSignal<Lens | null>(null);
  const open = (table: Table) => {
    draft.replace(table);
    view.value = null;
  };
  const fail = (problem: unknown) => {
    draft.news.value = explain(problem);
  };
  const bringing = useBringing({ draft, open });
  useEffect(() => draft.watch(), [draft]);
  useEffect(() => listenForKeys(draft), [draft]);
  useEffect(() => {
    history.replaceState(null, "", "?edit"); // or a reload would copy it again, over the draft
    if (copy) fetchTableFile<Table>(copy).then(open, fail);
  }, [copy]);
  useEffect(() => {
    const timer = setTimeout(() => {
      draft.news.value = "";
    }, NEWS_MS);
    return () => clearTimeout(timer);
  }, [draft.news.value]);

  const drive = () =>
    testDrive(draft.table.value).then(({ code, token }) => {
      keepToken(code, token);
      admit(code, true);
      go({ code });
    }, fail);
  const { several } = bringing;
  return (
    <main class="editor">
      <header>
        <button type="button" class="icon" aria-label="Home" onClick={goHome}>
          <Icon path="M4 11l8-7 8 7M6 10v10h12V10" />
        </button>
        <h1>Editor</h1>
        <Open draft={draft} open={open} bringing={bringing} />
        <button
          type="button"
          class="icon"
          aria-label="Undo"
          disabled={!draft.past.value.length}
          onClick={() => draft.undo()}
        >
          <Icon path="M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3" />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Redo"
          disabled={!draft.future.value.length}
          onClick={() => draft.redo()}
        >
          <Icon path="M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3" />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Download"
          onClick={() => download(draft.table.value)}
        >
          <Icon path="M12 4v11M7 10l5 5 5-5M5 20h14" />
        </button>
        <Share draft={draft} />
        <button type="button" class="primary" disabled={!draft.raceable.value} onClick={drive}>
          Test drive
        </button>
      </header>
      <TableMap draft={draft} view={view} />
      <aside>
        {several && (
          <Select
            label="That file holds several circuits"
            value=""
            options={[
              ["", "Choose one"],
              ...several.names.map((name, n): [string, string] => [`${n + 1}`, name]),
            ]}
            choose={(circuit) => bringing.bring(several.file, circuit)}
          />
        )}
        <Verdict
          draft={draft}
          show={(x, y) => {
            view.value = { x, y, scale: Math.max(view.value?.scale ?? 0, 0.4) };
          }}
        />
        <Inspector draft={draft} />
        <Palette draft={draft} />
      </aside>
      <div role="status">{draft.news.value && <p class="toast">{draft.news}</p>}</div>
    </main>
  );
}

function Verdict({ draft, show }: { draft: Draft; show(x: number, y: number): void }) {
  const [tool, verdict] = [draft.tool.value, draft.verdict.value];
  if (tool === "road")
    return (
      <div class="row spread verdict">
        <p>Click the map to lay the road, point by point.</p>
        <button
          type="button"
          class="primary"
          disabled={draft.table.value.centre.length < 3}
          onClick={() => {
            draft.tool.value = null;
          }}
        >
          Done
        </button>
      </div>
    );
  return (
    <section class="verdict" aria-label="Problems">
      {tool && <p class="mine">Click the map to put the {`${tool.part.name}`} there.</p>}
      {verdict?.ok && (
        <p class="ahead">Ready to race. A bot laps in {clockTime(verdict.bot_lap, 1)}.</p>
      )}
      {verdict?.problems.map(({ severity, message, x, y }, n) => (
        <button
          key={message}
          type="button"
          class={severity === "error" ? "fault" : "doubt"}
          onClick={() => x !== null && y !== null && show(x, y)}
        >
          <b>{n + 1}</b>
          <span>
            {severity === "warning" && "Warning: "}
            {message}
          </span>
        </button>
      ))}
      {!verdict?.problems.length && !tool && (
        <p class="quiet">Drag a point to move the road, or a small one to add to it.</p>
      )}
    </section>
  );
}

function listenForKeys(draft: Draft): () => void {
  const press = (event: KeyboardEvent) => {
    if ((event.target as Element).matches("input:not([type]), dialog *")) return;
    const [key, selection] = [event.key.toLowerCase(), draft.selection.value];
    const command = event.ctrlKey || event.metaKey;
    if (command && (key === "y" || (key === "z" && event.shiftKey))) draft.redo();
    else if (command && key === "z") draft.undo();
    else if (key === "escape") draft.tool.value = draft.selection.value = null;
    else if (selection && (key === "delete" || key === "backspace")) {
      draft.selection.value = null;
      draft.change(remove(draft.table.value, selection));
    } else return;
    event.preventDefault();
  };
  addEventListener("keydown", press);
  return () => removeEventListener("keydown", press);
}
