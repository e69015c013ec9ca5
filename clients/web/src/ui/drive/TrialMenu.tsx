import { t } from "@lingui/core/macro";
import { Link } from "../Link";
import { OldVersionNotice } from "../savedTables/TableVersions";
import { useFoundTable } from "../savedTables/useSavedTables";
import type { SoloView } from "../solo/SoloRoom";
import { ChallengeDialog } from "./ChallengeDialog";
import { driveQuery } from "./driveAddress";

/** A best lap can be shared without first driving another. */
export function TrialMenu({ session, race }: SoloView) {
  const status = session.trial.value;
  const found = useFoundTable(race.table).value;
  return (
    <>
      {found && (
        <OldVersionNotice found={found}>
          <Link class="button" to={driveQuery({ table: found.table.name })}>
            {t({
              message: "Drive the newest",
              comment: "Button: drive the newest version of this table",
            })}
          </Link>
        </OldVersionNotice>
      )}
      {status && <ChallengeDialog session={session} race={race} status={status} />}
    </>
  );
}
