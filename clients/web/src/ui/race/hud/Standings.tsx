import { useMemo } from "preact/hooks";
import { lastWhere } from "../../../arrays";
import { SMALL_FIELD } from "../../../fieldSize";
import type { Laps, RaceInfo, Round } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";
import { shortList } from "../../shortList";
import { CarBadge } from "../../widgets/CarBadge";
import { TeamBadge } from "../../widgets/TeamBadge";
import { rowClasses, STANDINGS_HEIGHT_SHARE } from "./standingsRows";

/** A long list that changed more often could not be read, and is slow to paint. */
const LONG_LIST_SECONDS = 0.5;

interface Props {
  race: RaceInfo;
  snapshot: Snapshot;
  myRows: number[];
  flashing: number[];
  followed: number[];
  /** The grid rows that are listed first, where there is room for only `mostRows`. */
  mainRows: number[];
  mostRows: number;
  /** The pane's, in CSS pixels. */
  height: number;
  through: number[];
  round: Round | null;
  laps: Laps | null;
  /** By grid row, the seconds behind the leader. */
  gaps?: (number | undefined)[];
}

/** The cars in race order. A line marks where some are left out. */
export function Standings(props: Props) {
  const { race, snapshot, flashing, mainRows, mostRows, height, laps } = props;
  const isLong = Math.min(race.racers.length, mostRows) > SMALL_FIELD;
  const moment = isLong ? Math.floor(snapshot.time / LONG_LIST_SECONDS) : props;
  return useMemo(
    () => <StandingsList {...props} />,
    [race, moment, snapshot.phase, flashing.join(), mainRows.join(), mostRows, height, laps],
  );
}

function StandingsList(props: Props) {
  const { race, snapshot, myRows, flashing, mainRows, mostRows, round, laps, gaps = [] } = props;
  // Preact skips an element that it has seen before, so only places and gaps are compared again.
  const names = useMemo(
    () =>
      race.racers.map(({ name, color, team }, row) => (
        <>
          <CarBadge color={color} row={row} />
          <TeamBadge team={team} />
          <bdi>{name}</bdi>
        </>
      )),
    [race],
  );
  const order = [...snapshot.racers.entries()].sort(([, a], [, b]) => a.place - b.place);
  const wanted = mainRows.map((row) => order.findIndex(([each]) => each === row));
  const shown = shortList(order.length, wanted, mostRows);
  const rowHeight = (STANDINGS_HEIGHT_SHARE * props.height) / shown.length;
  return (
    <ol
      class="standings hud-panel"
      aria-label="Standings"
      style={{ "--row-height": `${rowHeight}px` }}
    >
      {order.map(([row, racer], index) => {
        if (!shown.includes(index)) return null;
        const classes = [
          rowClasses(row, { mine: myRows, flashing, followed: props.followed }),
          row === lastWhere(order, ([each]) => props.through.includes(each))?.[0] && "last-through",
          props.through.includes(row) && "through",
          racer.out && "out",
          index > 0 && !shown.includes(index - 1) && "after-break",
        ];
        return (
          <li key={row} class={classes.filter(Boolean).join(" ")}>
            <b>{racer.place}</b>
            {names[row]}
            {racer.finished && <i class="finish-flag" role="img" aria-label="finished" />}
            {laps?.racers[row]?.penalty ? (
              <span class="gap urgent">+{laps.racers[row].penalty} s</span>
            ) : racer.place > 1 && gaps[row] ? (
              <span class="gap">+{gaps[row].toFixed(1)}</span>
            ) : null}
            {round && <span class="points">{round.points[row]}</span>}
          </li>
        );
      })}
    </ol>
  );
}
