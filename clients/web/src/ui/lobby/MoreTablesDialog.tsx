import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { tableTitle } from "../../serverText/names";
import { Loading } from "../home/BrowsingPage";
import { MadeBy } from "../savedTables/TableCredit";
import { useOfferedTables } from "../savedTables/useSavedTables";
import { closeDialogOf, Dialog } from "../widgets/Dialog";
import { TablePicture } from "../widgets/TablePicture";

/** The server works each picture out, so they are asked for a few at a time. */
const PAGE = 9;

interface Props {
  onChoose(table: string): void;
}

/** Offers the tables that people have made: this person's own, those raced, and those listed for everyone. */
export function MoreTablesDialog({ onChoose }: Props) {
  return (
    <Dialog title={t`More tables`}>
      <SavedTables onChoose={onChoose} />
    </Dialog>
  );
}

function SavedTables({ onChoose }: Props) {
  const [shown, setShown] = useState(PAGE);
  const offered = useOfferedTables();
  const tables = offered.value ?? [];
  return (
    <>
      <Loading {...offered} />
      {offered.value?.length === 0 && (
        <p>{t`None yet. Make one in the editor, which is on the home page.`}</p>
      )}
      <div class="table-cards">
        {tables.slice(0, shown).map(({ name, title, author, group }) => (
          <button
            key={name}
            type="button"
            onClick={(event) => {
              onChoose(name);
              closeDialogOf(event);
            }}
          >
            <TablePicture table={name} route="main" />
            <bdi>{tableTitle({ name, title })}</bdi>
            {author && (
              <small>
                <MadeBy author={author} />
              </small>
            )}
            <span class="badge">{group}</span>
          </button>
        ))}
      </div>
      {tables.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>{t`Show more`}</button>
      )}
    </>
  );
}
