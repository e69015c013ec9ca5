import { t } from "@lingui/core/macro";
import { errorMessage } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import type { Daily } from "../../net/protocol";
import { tableTitle } from "../../serverText/names";
import { useDaily } from "../daily/useDaily";
import { addDays, dailyName } from "../generatedTables";
import { Link } from "../Link";
import { goTo } from "../pageAddress";
import { useRequest } from "../useQueries";
import { TablePicture } from "../widgets/TablePicture";
import { RecordLine } from "./RecordLine";
import { fetchRouteRecords, recordsQuery } from "./recordsApi";

/** Today's record, and the way to any earlier day's. */
export function DayRecords({ tyres }: { tyres: boolean }) {
  const { daily, error } = useDaily();
  return (
    <section class="card record-card">
      <h2>
        {daily && <TablePicture table={daily.table} route="main" />}
        {t`Table of the day`}
      </h2>
      {daily ? (
        <Days daily={daily} tyres={tyres} />
      ) : (
        <p class="secondary-text" role="status">
          {error
            ? errorMessage(error)
            : t({
                message: "Laying today's table…",
                comment: "Shown while it is being made; a pun on laying a table for a meal",
              })}
        </p>
      )}
    </section>
  );
}

function Days({ daily, tyres }: { daily: Daily; tyres: boolean }) {
  const { table } = daily;
  const today = useRequest(["records", deviceId.value, tyres, table], () =>
    fetchRouteRecords(tyres, table),
  ).value?.routes[0];
  return (
    <>
      <ul>
        <li>
          <Link class="record-line" to={recordsQuery({ table, tyres })}>
            <bdi>{tableTitle({ name: table, title: daily.title })}</bdi>
            {today && <RecordLine {...today} />}
          </Link>
        </li>
      </ul>
      <form
        class="inline-form wrapping"
        onSubmit={(event) => {
          event.preventDefault();
          const date = new FormData(event.currentTarget).get("date");
          goTo(recordsQuery({ table: dailyName(`${date}`), tyres }));
        }}
      >
        <label class="field">
          <span>{t`An earlier day`}</span>
          <input
            type="date"
            name="date"
            required
            min={daily.first_date}
            max={daily.date}
            defaultValue={addDays(daily.date, -1)}
          />
        </label>
        <button type="submit">
          {t({ message: "Show its records", comment: "Button: show the chosen day's records" })}
        </button>
      </form>
    </>
  );
}
