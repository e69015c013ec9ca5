import { useState } from "preact/hooks";
import { setListed } from "../../net/httpApi";
import { shortDate } from "../../ui/format";
import { saveBackup } from "../../ui/home/backupFile";
import { forgetTable, type NamedTable, ownTables, useNamed } from "../../ui/uploadedTables";
import { ConfirmButton } from "../../ui/widgets/ConfirmButton";
import { closeDialogOf, Dialog } from "../../ui/widgets/Dialog";
import { TablePicture } from "../../ui/widgets/TablePicture";
import type { Draft } from "../draft";
import { allDrafts, deleteDraft, type StoredDraft } from "../draftStore";
import { openFromServer } from "../importer";
import { BLANK_TABLE, titleOf } from "../table/tableFile";
import { RoadOutline } from "./RoadOutline";

/** This browser's drafts, and its saved tables that have no draft. */
export function MyTablesDialog({ draft }: { draft: Draft }) {
  return (
    <Dialog title="My tables">
      <Tables draft={draft} />
    </Dialog>
  );
}

function Tables({ draft }: { draft: Draft }) {
  const [drafts, setDrafts] = useState(allDrafts);
  const saved = useNamed(ownTables.value.filter((name) => drafts.every((d) => d.savedAs !== name)));
  const remove = ({ id, savedAs }: StoredDraft) => {
    deleteDraft(id);
    if (savedAs) forgetAndUnlist(savedAs);
    const left = allDrafts();
    setDrafts(left);
    if (id !== draft.file.stored.value.id) return;
    if (left[0]) draft.open(left[0]);
    else draft.create(BLANK_TABLE);
  };
  return (
    <>
      {!drafts.length && !saved.length && <p>A table is kept here from your first change to it.</p>}
      <ul class="my-tables">
        {drafts.map((each) => (
          <li key={each.id}>
            <button
              type="button"
              aria-current={each.id === draft.file.stored.value.id}
              onClick={(event) => {
                draft.open(each);
                closeDialogOf(event);
              }}
            >
              <RoadOutline points={each.table.centre} open={each.table.open} />
              <span>
                <bdi>{titleOf(each.table)}</bdi>
                <small>{stateOf(each)}</small>
              </span>
            </button>
            <ConfirmButton label="Delete" confirmLabel="Delete it" onConfirm={() => remove(each)}>
              Delete this table from this browser?{each.savedAs && " Its link will still work."}
            </ConfirmButton>
          </li>
        ))}
        {saved.map((table) => (
          <SavedTable key={table.name} draft={draft} {...table} />
        ))}
      </ul>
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

function forgetAndUnlist(name: string): void {
  forgetTable(name);
  setListed(name, false).catch(() => {}); // refused if it was not listed
}

function stateOf({ savedAs, changedSinceSave, changedAtMs }: StoredDraft): string {
  const state = !savedAs ? "Draft" : changedSinceSave ? "Changed since it was saved" : "Saved";
  return changedAtMs ? `${state}, ${shortDate(changedAtMs / 1000)}` : state;
}

function SavedTable({ draft, name, title }: NamedTable & { draft: Draft }) {
  return (
    <li>
      <button
        type="button"
        onClick={(event) => {
          void openFromServer(draft, name, true);
          closeDialogOf(event);
        }}
      >
        <TablePicture table={name} route="main" />
        <span>
          <bdi>{title}</bdi>
          <small>Saved</small>
        </span>
      </button>
      <ConfirmButton
        label="Delete"
        confirmLabel="Delete it"
        onConfirm={() => forgetAndUnlist(name)}
      >
        Delete this table from this browser? Its link will still work.
      </ConfirmButton>
    </li>
  );
}
