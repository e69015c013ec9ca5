import { type Moment, type RaceInfo, TICKS_PER_SECOND } from "../../../net/protocol";
import { CarBadge } from "../../widgets/CarBadge";
import { MomentWording, momentTitle } from "../momentWording";

/** From a moment's peak. A live one may arrive 2 s after that. */
const SHOWN_TICKS = 7 * TICKS_PER_SECOND;
const MOST_SHOWN = 3;

/** Those to name at that tick, newest first. The winner of a duel's round has a banner. */
export function momentsInFeed(moments: Moment[], tick: number): Moment[] {
  return moments
    .filter((each) => each.kind !== "round" && each.tick <= tick && tick < each.tick + SHOWN_TICKS)
    .slice(-MOST_SHOWN)
    .reverse();
}

interface Props {
  race: RaceInfo;
  moments: Moment[];
  tick: number;
}

/** Names what has just happened. It goes by the race's tick, so it pauses and rewinds with a replay. */
export function MomentFeed({ race, moments, tick }: Props) {
  return (
    <ol class="moment-feed" aria-label="Moments" aria-live="polite">
      {momentsInFeed(moments, tick).map((moment) => {
        const [row = 0] = moment.racers;
        return (
          <li key={`${moment.kind} ${moment.tick} ${row}`}>
            <b>{momentTitle(moment)}</b>
            <CarBadge color={race.racers[row]?.color ?? ""} row={row} />
            <p>
              <MomentWording moment={moment} race={race} />
            </p>
          </li>
        );
      })}
    </ol>
  );
}
