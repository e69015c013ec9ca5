import { t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import { lastWhere } from "../../../arrays";
import { language } from "../../../i18n/i18n";
import type { Laps, RaceInfo, Round } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";
import { personName } from "../../../serverText/names";
import { shortList } from "../../shortList";
import { CarBadge } from "../../widgets/CarBadge";
import { TeamBadge } from "../../widgets/TeamBadge";
import { rowClasses, STANDINGS_HEIGHT_SHARE, standingsLines } from "./standingsRows";

interface Props {
  race: RaceInfo;
  snapshot: Snapshot;
  /** Whether it says which people's cars a bot is driving. */
  marksStandIns: boolean;
  myRows: number[];
  flashing: number[];
  followed: number[];
  /** The grid rows that are listed first, where there is room for only `mostRows`. */
  mainRows: number[];
  mostRows: number;
  /** The pane's, in CSS pixels. */
  height: number;
  /** In a heat, the grid rows that would go through to the next round. */
  through: number[];
  round: Round | null;
  laps: Laps | null;
}

/** The cars in race order. A line marks where some are left out. */
export function Standings(props: Props) {
  const { race, snapshot, flashing, mainRows, mostRows, height, laps } = props;
  // A long list is given a new snapshot less often than the HUD, as it is slow to paint.
  return useMemo(
    () => <StandingsList {...props} />,
    [race, snapshot, flashing.join(), mainRows.join(), mostRows, height, laps],
  );
}

function StandingsList(props: Props) {
  const { race, snapshot, myRows, flashing, followed, through, round, laps } = props;
  // Preact skips an element that it has seen before, so only places and gaps are compared again.
  const names = useMemo(
    () =>
      race.racers.map(({ name, color, team }, row) => (
        <>
          <CarBadge color={color} row={row} />
          <TeamBadge team={team} />
          <bdi>{personName(name)}</bdi>
        </>
      )),
    [race, language.value],
  );
  const lines = standingsLines(race, snapshot, laps);
  const order = lines.map(({ row }) => row);
  const lastThrough = order.indexOf(lastWhere(order, (row) => through.includes(row)) ?? -1);
  const wanted = props.mainRows.map((row) => order.indexOf(row));
  if (lastThrough >= 0) wanted.push(lastThrough, lastThrough + 1);
  const shown = shortList(order.length, wanted, props.mostRows);
  const rowHeight = (STANDINGS_HEIGHT_SHARE * props.height) / shown.length;
  return (
    <ol
      class="standings hud-panel"
      aria-label={t({ message: "Standings", comment: "The order of the cars in a race" })}
      style={{ "--row-height": `${rowHeight}px` }}
    >
      {lines.map(({ row, place, timing, penalty }, index) => {
        if (!shown.includes(index)) return null;
        const racer = snapshot.racers[row];
        const classes = [
          rowClasses(row, { mine: myRows, flashing, followed, through }),
          index === lastThrough && "last-through",
          racer?.out && "out",
          index > 0 && !shown.includes(index - 1) && "after-break",
        ];
        return (
          <li key={row} class={classes.filter(Boolean).join(" ")}>
            <b>{place}</b>
            {names[row]}
            {props.marksStandIns && racer?.auto && !racer.finished && (
              <span class="badge">
                {t({ message: "Bot", comment: "A small badge on a car that the computer drives" })}
              </span>
            )}
            {racer?.finished && (
              <i
                class="finish-flag"
                role="img"
                aria-label={t({
                  message: "finished",
                  comment: "Said of a car that has finished the race",
                })}
              />
            )}
            {penalty > 0 && (
              <span class="penalty" role="img" aria-label={t`Penalty of ${penalty} s`}>
                {t({
                  message: `${penalty}s pen`,
                  comment: "Seconds of penalty, on a tiny badge. 7 characters at most",
                })}
              </span>
            )}
            {timing && <span class="gap">{timing}</span>}
            {round && <span class="points">{round.points[row]}</span>}
          </li>
        );
      })}
    </ol>
  );
}
