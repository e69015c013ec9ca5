import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { errorMessage, Refusal } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import type { SavedTable } from "../../net/protocol";
import { deleteTable } from "../../net/savedTablesApi";
import { shortDate } from "../../ui/format";
import { saveBackup } from "../../ui/home/backupFile";
import { useRequest } from "../../ui/useQueries";
import { ConfirmButton } from "../../ui/widgets/ConfirmButton";
import { closeDialogOf, Dialog } from "../../ui/widgets/Dialog";
import { ErrorText } from "../../ui/widgets/Form";
import { TablePicture } from "../../ui/widgets/TablePicture";
import type { Draft } from "../draft";
import type { StoredDraft } from "../draftStore";
import {
  deleteDraftAndTable,
  fetchOnServer,
  openDraft,
  openFromServer,
  tableOf,
} from "../savedDrafts";
import { titleOf } from "../table/tableFile";
import { RoadOutline } from "./RoadOutline";

/** The server works each picture out, so they are asked for a few at a time. */
const PAGE = 9;

/** This browser's drafts, and this person's saved tables that have no draft here. */
export function MyTablesDialog({ draft }: { draft: Draft }) {
  return (
    <Dialog title="My tables">
      <Tables draft={draft} />
    </Dialog>
  );
}

function Tables({ draft }: { draft: Draft }) {
  const drafts = draft.file.all();
  const server = useRequest(["my tables", deviceId.value], () => fetchOnServer(draft.file.all()));
  const [deleted, setDeleted] = useState<string[]>([]);
  const [shown, setShown] = useState(PAGE);
  const { own = [], found = [] } = server.value ?? {};
  const hidden = [...deleted, ...drafts.map((each) => tableOf(each, found)?.id ?? each.tableId)];
  const withoutDraft = own.filter(({ id }) => !hidden.includes(id));
  const hide = (table?: SavedTable) => table && setDeleted((ids) => [...ids, table.id]);
  return (
    <>
      {server.error && (
        <div class="notice row space-between small-buttons">
          <p role="alert">Your saved tables could not be loaded, so these are only the drafts.</p>
          <button type="button" onClick={server.refresh}>
            Try again
          </button>
        </div>
      )}
      {!drafts.length && !withoutDraft.length && (
        <p>A table is kept here from your first change to it.</p>
      )}
      <ul class="my-tables">
        {drafts.map((each) => {
          const saved = tableOf(each, found);
          return (
            <Entry
              key={each.id}
              title={titleOf(each.table)}
              state={stateOf(each, saved, Boolean(server.value))}
              seconds={each.changedAtMs / 1000}
              isSaved={Boolean(each.savedAs)}
              isListed={Boolean(saved?.mine && saved.listed)}
              isOpen={each.id === draft.file.stored.value.id}
              open={() => openDraft(draft, each.id, saved)}
              remove={() => deleteDraftAndTable(draft, each).then(() => hide(saved))}
            >
              <RoadOutline points={each.table.centre} open={each.table.open} />
            </Entry>
          );
        })}
        {withoutDraft.slice(0, shown).map((table) => (
          <Entry
            key={table.id}
            title={table.title}
            state="Saved"
            seconds={table.saved_at}
            isSaved
            isListed={table.listed}
            isOpen={false}
            open={() => openFromServer(draft, table.id)}
            remove={() => deleteTable(table.id).then(() => hide(table))}
          >
            <TablePicture table={table.name} route="main" />
          </Entry>
        ))}
      </ul>
      {withoutDraft.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
      {Boolean(drafts.length) && (
        <div class="row space-between small-buttons">
          <p class="secondary-text">
            Drafts are only in this browser, which may forget them. A backup also holds who you are,
            so keep it to yourself.
          </p>
          <button type="button" onClick={saveBackup}>
            Save a backup
          </button>
        </div>
      )}
    </>
  );
}

/** Until the server has answered, the draft's own record is believed. */
function stateOf(draft: StoredDraft, saved: SavedTable | undefined, answered: boolean): string {
  if (!draft.savedAs || (answered && (!saved || saved.deleted))) return "Draft";
  if (draft.changedSinceSave) return "Changed since it was saved";
  return saved?.mine && saved.name !== draft.savedAs ? "A newer version is saved" : "Saved";
}

interface EntryProps {
  title: string;
  state: string;
  /** When it last changed, or 0 if that is not known. */
  seconds: number;
  isSaved: boolean;
  isListed: boolean;
  isOpen: boolean;
  open(): Promise<void>;
  remove(): Promise<unknown>;
  /** Its picture. */
  children: ComponentChildren;
}

function Entry(props: EntryProps) {
  const [error, setError] = useState("");
  const facts = [
    props.state,
    props.isListed && "Listed",
    props.seconds && shortDate(props.seconds),
  ];
  const remove = () => {
    setError("");
    props.remove().catch((failure) => {
      setError(
        failure instanceof Refusal
          ? errorMessage(failure)
          : "The server cannot be reached, so this table is still here. Try again later.",
      );
    });
  };
  return (
    <li>
      <button
        type="button"
        aria-current={props.isOpen}
        onClick={(event) => {
          void props.open();
          closeDialogOf(event);
        }}
      >
        {props.children}
        <span>
          <bdi>{props.title}</bdi>
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </span>
      </button>
      <ConfirmButton label="Delete" confirmLabel="Delete it" onConfirm={remove}>
        {props.isSaved
          ? "Delete this table from your tables in every browser? Its links will still work."
          : "Delete this draft from this browser?"}
      </ConfirmButton>
      {error && <ErrorText text={error} />}
    </li>
  );
}
