import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { fetchTableSummary } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import type { CarRecord, Ranking, TableSummary } from "../../net/protocol";
import { carTitle, routeName, showsGeneratedTitles, tableTitle } from "../../serverText/names";
import { clockTime } from "../format";
import { generatedLabel } from "../generatedTables";
import { BrowsingPage, Loading } from "../home/BrowsingPage";
import { Link } from "../Link";
import { goTo } from "../pageAddress";
import { TableCredit } from "../savedTables/TableCredit";
import { OldVersionNotice, VersionChoice } from "../savedTables/TableVersions";
import { useFoundTable } from "../savedTables/useSavedTables";
import { useRequest } from "../useQueries";
import { CarPicture } from "../widgets/CarPicture";
import { MEDALS, Medal } from "../widgets/Medal";
import { TablePicture } from "../widgets/TablePicture";
import { NotRecorded } from "./NotRecorded";
import { RankedLaps, RetiredLaps } from "./RankedLaps";
import { RecordLine } from "./RecordLine";
import { fetchRanking, type RankingKey, recordsQuery } from "./recordsApi";
import { TyresToggle } from "./TyresToggle";

const [FEW, MANY] = [5, 100];
const CAR_COLOR = "#e5484d";

/** One route: its people in order, in any car or in one, beside each car's record. */
export function RouteRecordsPage(shown: RankingKey) {
  const { table, route, car, tyres } = shown;
  const summary = useRequest(["recordsOf", table], () => fetchTableSummary(table));
  const found = useFoundTable(table).value;
  const [top, setTop] = useState(FEW);
  const request = useRequest(["ranking", deviceId.value, shown, top], async () => ({
    of: shown,
    ranking: await fetchRanking(shown, top),
  }));
  // The last answer stays until the next has come, so that the page does not jump.
  const last = useRef(request.value);
  if (request.value || request.error) last.current = request.value;
  const { of, ranking } = last.current ?? {};
  // On a phone the list of cars is below the laps, which must be seen to change.
  const heading = useRef<HTMLDivElement>(null);
  useEffect(() => {
    heading.current?.scrollIntoView({ block: "nearest" });
  }, [car, tyres]);
  return (
    <BrowsingPage
      title={summary.value ? tableTitle(summary.value) : t`Records`}
      up={recordsQuery({ tyres })}
      ready={Boolean(summary.value && ranking)}
      summary={summary.value && <RouteTabs table={summary.value} shown={shown} />}
      tools={
        // A trial for one has no real tyres, so its laps would not come here.
        ranking &&
        !tyres && (
          <Link class="button primary" to={{ drive: table, route, car }}>
            {t({ message: "Drive", comment: "Verb, on a button: start driving" })}
          </Link>
        )
      }
    >
      <NotRecorded />
      {found && (
        <OldVersionNotice found={found}>
          <Link
            class="button"
            to={recordsQuery({ table: found.table.name, tyres })}
            replace
          >{t`Go to the newest`}</Link>
        </OldVersionNotice>
      )}
      <Loading
        value={summary.value && ranking}
        error={summary.error ?? request.error}
        refresh={() => {
          summary.refresh();
          request.refresh();
        }}
      />
      {summary.value && of && ranking && (
        <div class="route-records" aria-busy={!request.value}>
          <section class="card record-card">
            <div ref={heading}>
              <Heading table={summary.value} car={of.car} ranking={ranking} />
            </div>
            <RankedLaps
              of={of}
              ranking={ranking}
              cars={summary.value.cars}
              onChange={request.refresh}
            >
              {top === FEW && ranking.entries.length < ranking.drivers && (
                <button type="button" onClick={() => setTop(MANY)}>{t`Show more`}</button>
              )}
            </RankedLaps>
            {of.car && <RetiredLaps {...of} car={of.car} />}
          </section>
          <section class="card record-card by-car">
            <TablePicture table={table} route={of.route} large />
            <CarList table={summary.value} shown={shown} cars={ranking.cars} />
            <TyresToggle {...shown} />
            {found && (
              <>
                <VersionChoice
                  found={found}
                  onChoose={(name) => goTo(recordsQuery({ table: name, tyres }), true)}
                />
                <TableCredit table={found.table} />
              </>
            )}
          </section>
        </div>
      )}
    </BrowsingPage>
  );
}

function RouteTabs({ table, shown }: { table: TableSummary; shown: RankingKey }) {
  if (table.routes.length === 1 && table.routes[0]?.name === shown.route)
    return showsGeneratedTitles() ? (
      <p class="secondary-text">{generatedLabel(table.name)}</p>
    ) : null;
  return (
    <nav class="route-tabs" aria-label={t`Routes`}>
      {table.routes.map(({ name, title }) => (
        <Link
          key={name}
          to={recordsQuery({ ...shown, route: name })}
          replace
          aria-current={name === shown.route}
        >
          <bdi>{routeName(table.name, title)}</bdi>
        </Link>
      ))}
    </nav>
  );
}

function Heading(props: { table: TableSummary; car: string | undefined; ranking: Ranking }) {
  const car = props.table.cars.find(({ id }) => id === props.car);
  const { medals } = props.ranking;
  return (
    <div class="row space-between">
      <h2>
        <bdi>{car ? carTitle(car) : t`Any car`}</bdi>
      </h2>
      {medals && (
        <p class="row secondary-text">
          {MEDALS.map((medal) => (
            <span key={medal} class="name-row">
              <Medal medal={medal} /> {clockTime(medals[medal])}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}

function CarList(props: { table: TableSummary; shown: RankingKey; cars: CarRecord[] }) {
  const { table, shown, cars } = props;
  const linkTo = (car?: string) => ({
    class: "record-line",
    to: recordsQuery({ ...shown, car }),
    replace: true,
    "aria-current": car === shown.car,
  });
  return (
    <nav aria-label={t`Cars`}>
      <Link {...linkTo()}>
        <span>{t`Any car`}</span>
      </Link>
      {table.cars.map((carClass) => {
        const { id, art } = carClass;
        const found = cars.find(({ car }) => car === id);
        return (
          <Link key={id} {...linkTo(id)}>
            <span class="name-row">
              <CarPicture art={art} color={CAR_COLOR} />
              <bdi>{carTitle(carClass)}</bdi>
            </span>
            {found && <RecordLine {...found} />}
          </Link>
        );
      })}
    </nav>
  );
}
