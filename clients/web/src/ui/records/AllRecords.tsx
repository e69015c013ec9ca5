import { t } from "@lingui/core/macro";
import { deviceId } from "../../net/identity";
import type { RouteRecord, TableSummary } from "../../net/protocol";
import { routeName, tableTitle } from "../../serverText/names";
import { BrowsingPage, Loading } from "../home/BrowsingPage";
import { Link } from "../Link";
import { MadeBy } from "../savedTables/TableCredit";
import { useOfferedTables } from "../savedTables/useSavedTables";
import { useRequest } from "../useQueries";
import { useCatalogue } from "../useServerData";
import { TablePicture } from "../widgets/TablePicture";
import { DayRecords } from "./DayRecords";
import { NotRecorded } from "./NotRecorded";
import { RecordLine } from "./RecordLine";
import { fetchRouteRecords, recordsQuery } from "./recordsApi";
import { TyresToggle } from "./TyresToggle";

/** Each route's record in any car, and the ways to the days' tables and to saved ones. */
export function AllRecords({ tyres }: { tyres: boolean }) {
  const request = useRequest(["records", deviceId.value, tyres], () => fetchRouteRecords(tyres));
  const [tables, records] = [useCatalogue()?.tables, request.value?.routes];
  return (
    <BrowsingPage
      title={t({ message: "Records", comment: "Noun: the best lap times" })}
      up={{}}
      ready={Boolean(tables && records)}
      summary={<TyresToggle tyres={tyres} />}
      tools={<Link class="button" to={{ medals: "" }}>{t`Medals`}</Link>}
    >
      <NotRecorded />
      <Loading {...request} />
      {tables && records && (
        <div class="record-cards">
          <DayRecords tyres={tyres} />
          {tables.map((table) => (
            <TableRecords key={table.name} table={table} records={records} tyres={tyres} />
          ))}
          <SavedTables tyres={tyres} />
        </div>
      )}
    </BrowsingPage>
  );
}

function TableRecords(props: { table: TableSummary; records: RouteRecord[]; tyres: boolean }) {
  const { table, records, tyres } = props;
  return (
    <section class="card record-card" aria-label={tableTitle(table)}>
      <h2>
        <TablePicture table={table.name} route="main" />
        <bdi>{tableTitle(table)}</bdi>
      </h2>
      <ul>
        {table.routes.map(({ name: route, title }) => {
          const found = records.find((each) => each.table === table.name && each.route === route);
          return (
            <li key={route}>
              <Link class="record-line" to={recordsQuery({ table: table.name, route, tyres })}>
                <bdi>{routeName(table.name, title)}</bdi>
                {found && <RecordLine {...found} />}
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** Only their titles, since a saved table costs the server a job to open. */
function SavedTables({ tyres }: { tyres: boolean }) {
  const offered = useOfferedTables();
  if (!offered.value?.length && !offered.error) return null;
  return (
    <section class="card record-card">
      <h2>{t`Saved and surprise tables`}</h2>
      <Loading {...offered} />
      <ul class="saved-records">
        {offered.value?.map(({ name, title, author, group }) => (
          <li key={name}>
            <Link class="record-line" to={recordsQuery({ table: name, tyres })}>
              <span>
                <bdi>{tableTitle({ name, title })}</bdi>{" "}
                {author && (
                  <small class="secondary-text">
                    <MadeBy author={author} />
                  </small>
                )}
              </span>
              <span class="badge">{group}</span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
