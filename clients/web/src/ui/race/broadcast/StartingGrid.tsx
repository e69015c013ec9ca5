import { plural, selectOrdinal, t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import { isCrowded } from "../../../fieldSize";
import { clamp } from "../../../maths";
import { modeOf } from "../../../modes";
import type { CupInfo, RaceInfo, RacerInfo, Round } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";
import { modeTitle, personName } from "../../../serverText/names";
import { shortList } from "../../shortList";
import type { Size } from "../../useElementSize";
import { CarBadge } from "../../widgets/CarBadge";
import { TeamBadge } from "../../widgets/TeamBadge";

/** The countdown is short, and just after it the standings would only repeat the grid. */
const AFTER_GREEN_SECONDS = 1.5;
/** The panel's size in ems, as its styles make it. A roomy line has the cup under each name. */
const EMS = { width: 22, heading: 5, line: 1.95, roomyLine: 3 };
const FONT_PX = { least: 11, most: 28 };
/** The shares of the pane that it may take, which leave the cars in the middle clear. */
const ROOM = { wide: { width: 0.37, height: 0.85 }, tall: { width: 0.64, height: 0.24 } };

export function isIntroducingGrid(
  race: RaceInfo,
  { time }: Snapshot,
  round: Round | null,
): boolean {
  const { ends, against_clock } = modeOf(race);
  const hasGrid = ends && !against_clock && race.racers.length > 1;
  return hasGrid && time < AFTER_GREEN_SECONDS && (round?.round ?? 1) === 1;
}

/** Where that car stands in the cup, once it has run a race of it. A bot is known by its name. */
export function cupStandingOf({ person, name }: RacerInfo, { standings }: CupInfo) {
  const index = standings.findIndex(
    (each) => each.person === person && (person !== null || each.name === name),
  );
  return index < 0 ? null : { place: index + 1, points: standings[index]?.points ?? 0 };
}

interface Props {
  race: RaceInfo;
  /** The table's. */
  title: string;
  cup: CupInfo | null | undefined;
  size: Size;
}

/** Who starts where. A small pane lists the cup's leader, the people and the front of the grid. */
export function StartingGrid(props: Props) {
  return useMemo(() => <Grid {...props} />, [props.race, props.cup, props.size, props.title]);
}

function Grid({ race, title, size, ...props }: Props) {
  const mode = modeOf(race);
  const cup = mode.cup && props.cup && props.cup.done < props.cup.races ? props.cup : null;
  const inCup = race.racers.map((racer) => (cup?.done ? cupStandingOf(racer, cup) : null));
  const room = ROOM[size.width > size.height ? "wide" : "tall"];
  const height = room.height * size.height;
  const roomy = Boolean(cup?.done) && !isCrowded(race) && size.width > size.height;
  const lineEms = roomy ? EMS.roomyLine : EMS.line;
  const tallest = height / (EMS.heading + lineEms * Math.ceil(race.racers.length / 2));
  const widest = (room.width * size.width) / EMS.width;
  const fontPx = clamp(Math.min(tallest, widest), FONT_PX.least, FONT_PX.most);
  const lines = Math.max(Math.floor((height / fontPx - EMS.heading) / lineEms + 0.01), 1);
  const rows = [...race.racers.keys()];
  const cupLeader = rows.filter((row) => inCup[row]?.place === 1);
  const people = rows.filter((row) => race.racers[row]?.seat !== null);
  const shown = shortList(rows.length, [0, 1, ...cupLeader, ...people], 2 * lines);
  const facts = [
    cup && t`Race ${{ number: cup.done + 1 }} of ${{ total: cup.races }}`,
    mode.laps ? plural({ laps: race.laps }, { one: "# lap", other: "# laps" }) : modeTitle(mode),
    plural({ cars: rows.length }, { one: "# car", other: "# cars" }),
  ];
  return (
    <section
      class={roomy ? "starting-grid roomy hud-panel" : "starting-grid hud-panel"}
      aria-label={t`Starting grid`}
      style={{ fontSize: `${fontPx}px` }}
    >
      <h2>{title}</h2>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <ol>
        {shown.map((row, index) => {
          const [{ name, color, team }, standing] = [race.racers[row] as RacerInfo, inCup[row]];
          return (
            <li
              key={row}
              class={standing?.place === 1 ? "cup-leader" : ""}
              style={{ "--share": index / shown.length }}
            >
              <b>{row + 1}</b>
              <CarBadge color={color} row={row} />
              <TeamBadge team={team} />
              <bdi>{personName(name)}</bdi>
              {standing && (
                <small>
                  {roomy && `${placeInCup(standing.place)} · `}
                  {plural({ points: standing.points }, { one: "# pt", other: "# pts" })}
                </small>
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function placeInCup(place: number): string {
  return t`${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} in the cup`;
}
