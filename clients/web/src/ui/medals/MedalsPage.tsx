import { plural, t } from "@lingui/core/macro";
import { useRef } from "preact/hooks";
import type { RouteMedal } from "../../net/protocol";
import { routeName, tableTitle } from "../../serverText/names";
import { Cups } from "../cups/Cups";
import { clockTime } from "../format";
import { BrowsingPage, Loading } from "../home/BrowsingPage";
import { Link } from "../Link";
import { NotRecorded } from "../records/NotRecorded";
import { Medal } from "../widgets/Medal";
import { TablePicture } from "../widgets/TablePicture";
import { difficultyName } from "./difficultyName";
import { MedalTotals } from "./MedalTotals";
import { nextToDrive, useMedalGrid } from "./medalGrid";
import "./medals.css";

/** Every route from easy to hard, with this person's medal, and the cups. */
export function MedalsPage() {
  const request = useMedalGrid();
  const routes = request.value?.routes;
  const next = routes && nextToDrive(routes);
  const cups = useRef<HTMLElement>(null);
  const showCups = () => {
    cups.current?.scrollIntoView();
    cups.current?.focus();
  };
  return (
    <BrowsingPage
      title={t`Medals`}
      up={{}}
      ready={Boolean(routes)}
      summary={routes && <Progress routes={routes} />}
      tools={
        <>
          <button type="button" onClick={showCups}>{t`Cups`}</button>
          <Link class="button" to={{ records: "" }}>{t`Records`}</Link>
        </>
      }
    >
      <NotRecorded />
      <Loading {...request} />
      {request.value?.complete === false && !request.error && (
        <p class="secondary-text" role="status">{t`Some medals are still being worked out…`}</p>
      )}
      <ol class="medal-grid" aria-label={t`Routes`}>
        {routes?.map((route, index) => (
          <li key={`${route.table} ${route.route}`}>
            <RouteTile {...route} number={index + 1} isNext={route === next} />
          </li>
        ))}
      </ol>
      {(routes || request.error) && (
        <section class="stack" ref={cups} tabIndex={-1} aria-label={t`Cups`}>
          <h2>{t`Cups`}</h2>
          <Cups />
        </section>
      )}
    </BrowsingPage>
  );
}

function Progress({ routes }: { routes: RouteMedal[] }) {
  const total = routes.length;
  const won = routes.filter(({ medal }) => medal).length;
  return (
    <p class="medal-progress">
      <MedalTotals routes={routes} />
      <span class="secondary-text">
        {won
          ? plural(total, {
              one: `Medals on ${won} of # route`,
              other: `Medals on ${won} of # routes`,
            })
          : t`Pick any route, and beat its ghost.`}
      </span>
    </p>
  );
}

function RouteTile(tile: RouteMedal & { number: number; isNext: boolean }) {
  const { table, route, difficulty, medal, time } = tile;
  return (
    <Link
      class={`route-tile ${medal ? `won-${medal}` : ""} ${tile.isNext ? "next" : ""}`}
      to={{ drive: table, route, car: tile.car ?? undefined }}
    >
      <TablePicture table={table} route={route} />
      <span class="tile-names">
        <bdi>{tableTitle({ name: table, title: tile.table_title })}</bdi>{" "}
        <bdi>{routeName(table, tile.route_title)}</bdi>
      </span>{" "}
      <span class="tile-labels">
        <span class="tile-number">
          <b>{tile.number}</b>{" "}
          {difficulty && (
            <span class={`difficulty ${difficulty}`}>{difficultyName(difficulty)}</span>
          )}
        </span>{" "}
        {tile.isNext && (
          <b class="tile-next">
            {t({
              message: "Next",
              context: "next route",
              comment: "A small badge on the route to drive next",
            })}
          </b>
        )}
      </span>{" "}
      <Medal medal={medal} /> {time !== null && <b class="tile-time">{clockTime(time)}</b>}
    </Link>
  );
}
