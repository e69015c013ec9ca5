import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { createRoom, errorMessage, fetchTableSummary } from "../../net/httpApi";
import { tableTitle } from "../../serverText/names";
import { useOneAtATime } from "../doubleClicks";
import { Link } from "../Link";
import { goHome } from "../pageAddress";
import { enterRoom } from "../room/JoinRoom";
import { TableCredit } from "../savedTables/TableCredit";
import { OldVersionNotice } from "../savedTables/TableVersions";
import { findIfSaved, isOldVersion } from "../savedTables/useSavedTables";
import { type NamedTable, rememberRaced } from "../uploadedTables";
import { useRequest } from "../useQueries";
import { TablePicture } from "../widgets/TablePicture";
import { MenuLayout } from "./MenuLayout";
import { NameField } from "./NameField";

/** The page that a saved table's link leads to. `name` is the table's id, or a version's name. */
export function SharedTable({ name }: { name: string }) {
  const { value, error: loadError } = useRequest(["shared-table", name], async () => {
    const found = await findIfSaved(name);
    return { found, table: found?.version ?? (await fetchTableSummary(name)) };
  });
  const { found, table } = value ?? {};
  const [refusal, setRefusal] = useState<unknown>();
  const oneAtATime = useOneAtATime();
  const open = (chosen: NamedTable) =>
    oneAtATime(() => {
      rememberRaced(chosen);
      return createRoom({ table: chosen.name, bots: 3 }).then(
        (room) => enterRoom(room),
        setRefusal,
      );
    });
  return (
    <MenuLayout>
      {table && (
        <>
          <div class="shared-table">
            <TablePicture table={table.name} route="main" />
            <div>
              <h2>
                <bdi>{tableTitle(table)}</bdi>
              </h2>
              {found && <TableCredit table={found.table} />}
            </div>
          </div>
          {found && (
            <OldVersionNotice found={found}>
              <Link class="button" to={{ table: found.table.id }}>
                {t({ message: "Go to the newest", comment: "The newest version of a table" })}
              </Link>
            </OldVersionNotice>
          )}
          <NameField />
          <button type="button" class="primary big" onClick={() => open(table)}>
            {t`Create a room`}
          </button>
        </>
      )}
      <p class="error-message" role="alert">
        {Boolean(loadError ?? refusal) && errorMessage(loadError ?? refusal)}
      </p>
      <div class="row actions">
        {table && (
          <a class="button" href={`?edit=${encodeURIComponent(table.name)}`}>
            {found?.table.mine && !isOldVersion(found)
              ? t({ message: "Edit it", comment: "Open a table in the editor" })
              : t({ message: "Edit a copy", comment: "Open a copy of a table in the editor" })}
          </a>
        )}
        <button type="button" onClick={goHome}>
          {t`Back to the start`}
        </button>
      </div>
    </MenuLayout>
  );
}
