import { useEffect, useState } from "preact/hooks";
import type { SavedTable, SaveResult } from "../../net/protocol";
import { nameAuthor, setListed } from "../../net/savedTablesApi";
import { driverName, NameField } from "../../ui/home/NameField";
import { Link } from "../../ui/Link";
import { useShareableUrl } from "../../ui/lobby/Invite";
import { CopiedFrom } from "../../ui/savedTables/TableCredit";
import { useAction } from "../../ui/useAction";
import { CopyField } from "../../ui/widgets/CopyField";
import { Dialog } from "../../ui/widgets/Dialog";
import { ErrorText } from "../../ui/widgets/Form";
import { Toggle } from "../../ui/widgets/Toggle";
import type { Draft } from "../draft";
import { saveDraft, takeNewest } from "../savedDrafts";

/** Saves the table on the server, and shows the link to it. */
export function ShareDialog({ draft }: { draft: Draft }) {
  return (
    <Dialog title="Save and share" disabled={!draft.check.raceable.value}>
      <Saving draft={draft} />
    </Dialog>
  );
}

function Saving({ draft }: { draft: Draft }) {
  const [saved, setSaved] = useState<SaveResult>();
  const { run, error } = useAction();
  const save = (over?: string) => run(() => saveDraft(draft, over).then(setSaved));
  useEffect(() => save(), []);
  if (!saved && !error) return <p role="status">Saving…</p>;
  if (!saved)
    return (
      <>
        <ErrorText text={error} />
        <p>Your changes are still in your draft.</p>
        <button type="button" class="primary" onClick={() => save()}>
          Try again
        </button>
      </>
    );
  const { table, version, overtaken } = saved;
  const editNewest = () =>
    run(() => takeNewest(draft, table).then(() => setSaved({ ...saved, version: table })));
  return (
    <>
      {version.name === table.name ? (
        <p role="status">Saved as version {version.number}.</p>
      ) : (
        <div class="notice stack small-buttons">
          <p>A newer version of this table has been saved, and the link leads to that one.</p>
          <div class="row">
            <button type="button" onClick={editNewest}>
              Edit the newer one
            </button>
            <button type="button" onClick={() => save(table.name)}>
              Make this one the newest
            </button>
          </div>
        </div>
      )}
      {overtaken && (
        <div class="notice row space-between small-buttons">
          <p>Version {overtaken.number} was saved while you worked on this one. It is kept.</p>
          <Link class="button" to={{ table: overtaken.name }}>
            See it
          </Link>
        </div>
      )}
      {error && <ErrorText text={error} />}
      <Sharing key={table.id} table={table} />
    </>
  );
}

function Sharing({ table }: { table: SavedTable }) {
  const page = useShareableUrl() ?? location.origin + location.pathname;
  const [isListed, setIsListed] = useState(table.listed);
  const [listing, naming] = [useAction(), useAction()];
  const list = (on: boolean) =>
    listing.run(() => setListed(table.id, on).then(() => setIsListed(on)));
  return (
    <>
      <p>Anyone with this link can race it here. It always leads to the newest version.</p>
      <CopyField label="Table link" text={`${page}?table=${table.id}`} />
      <div onChange={() => naming.run(() => nameAuthor(driverName()))}>
        <NameField />
        <p class="secondary-text">Your tables show this name as their author.</p>
      </div>
      {naming.error && <ErrorText text={naming.error} />}
      {table.credit && <CopiedFrom {...table.credit} />}
      {table.barred ? (
        <p class="secondary-text">This server's operator has taken this table off the list.</p>
      ) : (
        <Toggle label="List it for everyone on this server" checked={isListed} onChange={list} />
      )}
      {listing.error && <ErrorText text={listing.error} />}
      <Link class="button primary" to={{ table: table.id }}>
        Race it
      </Link>
    </>
  );
}
