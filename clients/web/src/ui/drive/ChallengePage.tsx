import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { RIVAL_GHOST_COLOR } from "../../draw/cars/ghostLook";
import { errorMessage, Refusal } from "../../net/httpApi";
import type { Challenge } from "../../net/protocol";
import { fetchChallenge } from "../../net/trialApi";
import { carTitle, personName } from "../../serverText/names";
import { clockTime } from "../format";
import { MenuLayout } from "../home/MenuLayout";
import { Link } from "../Link";
import { routeTitle } from "../routeTitle";
import { OldVersionNotice } from "../savedTables/TableVersions";
import { useFoundTable } from "../savedTables/useSavedTables";
import { useTables } from "../uploadedTables";
import { useRequest } from "../useQueries";
import { CarPicture } from "../widgets/CarPicture";
import { TablePicture } from "../widgets/TablePicture";
import { driveQuery } from "./driveAddress";
import "./drive.css";

/** What a challenge's link opens: the lap, and one button that races it. */
export function ChallengePage({ id }: { id: string }) {
  const { value, error, refresh } = useRequest(["challenge", id], () => fetchChallenge(id));
  const mayPass = !(error instanceof Refusal) || ["busy", "too_fast"].includes(error.code);
  return (
    <MenuLayout>
      {value ? (
        <ChallengeCard challenge={value} />
      ) : error ? (
        <p role="alert">{errorMessage(error)}</p>
      ) : (
        <p role="status">{t`Finding the lap…`}</p>
      )}
      {!value && Boolean(error) && mayPass && (
        <button type="button" class="primary" onClick={refresh}>{t`Try again`}</button>
      )}
      <Link class="button" to={{}}>
        {t({ message: "Go to the start", comment: "Link to the home page" })}
      </Link>
    </MenuLayout>
  );
}

function ChallengeCard({ challenge }: { challenge: Challenge }) {
  const { id, time, route, car, mine, state } = challenge;
  const name = personName(challenge.name);
  const table = useTables(state === "table_gone" ? undefined : challenge.table).find(
    (each) => each.name === challenge.table,
  );
  const found = useFoundTable(challenge.table).value;
  const carClass = table?.cars.find((each) => each.id === car);
  const drive = { table: challenge.table, route, car };
  return (
    <>
      <h2 class="challenger">
        {mine ? (
          t`This is your challenge`
        ) : name ? (
          <Trans>
            <bdi>{name}</bdi> challenges you
          </Trans>
        ) : (
          t`You are challenged`
        )}
      </h2>
      <div class="challenge-lap">
        {table && <TablePicture table={table.name} route={route} />}
        <div>
          <p class="big-time">{clockTime(time)}</p>
          {table && <bdi>{routeTitle(table, route)}</bdi>}
          {carClass && (
            <p class="row secondary-text">
              <CarPicture art={carClass.art} color={RIVAL_GHOST_COLOR} />{" "}
              <bdi>{carTitle(carClass)}</bdi>
            </p>
          )}
        </div>
      </div>
      {found && (
        <OldVersionNotice found={found}>
          <Link class="button" to={{ table: found.table.id }}>
            {t({ message: "Go to the newest", comment: "Link to the newest version of a table" })}
          </Link>
        </OldVersionNotice>
      )}
      {state === "open" ? (
        <Link
          class="button primary big"
          to={driveQuery({ ...drive, ghost: `challenge:${id}` })}
        >{t`Race the ghost`}</Link>
      ) : state === "table_changed" ? (
        <>
          <p role="alert">{t`The route has changed since this lap, so its ghost cannot be raced.`}</p>
          <Link class="button primary" to={driveQuery(drive)}>
            {t({
              message: "Drive it as it is now",
              comment: "Button. It is the route, which has changed",
            })}
          </Link>
        </>
      ) : (
        <p role="alert">{t`This server no longer has the table that this lap was driven on.`}</p>
      )}
    </>
  );
}
