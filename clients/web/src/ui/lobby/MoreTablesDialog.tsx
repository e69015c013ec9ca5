import { useState } from "preact/hooks";
import { useSavedTables } from "../uploadedTables";
import { closeDialogOf, Dialog } from "../widgets/Dialog";
import { TablePicture } from "../widgets/TablePicture";

/** The server works each picture out, so they are asked for a few at a time. */
const PAGE = 9;

interface Props {
  onChoose(table: string): void;
}

/** Offers the tables that people have made: this browser's own, and those listed for everyone. */
export function MoreTablesDialog({ onChoose }: Props) {
  return (
    <Dialog title="More tables">
      <SavedTables onChoose={onChoose} />
    </Dialog>
  );
}

function SavedTables({ onChoose }: Props) {
  const [shown, setShown] = useState(PAGE);
  const tables = useSavedTables().flatMap(([heading, tables]) =>
    tables.map((table) => ({ ...table, heading })),
  );
  return (
    <>
      {!tables.length && <p>None yet. Make one in the editor, which is on the home page.</p>}
      <div class="table-cards">
        {tables.slice(0, shown).map(({ name, title, heading }) => (
          <button
            key={name}
            type="button"
            onClick={(event) => {
              onChoose(name);
              closeDialogOf(event);
            }}
          >
            <TablePicture table={name} route="main" />
            <bdi>{title}</bdi>
            <span class="badge">{heading}</span>
          </button>
        ))}
      </div>
      {tables.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
    </>
  );
}
