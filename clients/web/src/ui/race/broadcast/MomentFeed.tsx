import { t } from "@lingui/core/macro";
import { type Moment, type RaceInfo, TICKS_PER_SECOND } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";
import { CarBadge } from "../../widgets/CarBadge";
import { MomentWording, momentTitle } from "../momentWording";

/** From a moment's peak. A live one may arrive 2 s after that. */
const SHOWN_TICKS = 7 * TICKS_PER_SECOND;
const MOST_SHOWN = 2;

/**
 * Those to name now, newest first, and one of a kind. A new leader is named only while it leads, or
 * the feed would contradict the standings. The winner of a duel's round has a banner instead.
 */
export function momentsInFeed(moments: Moment[], { tick, racers }: Snapshot): Moment[] {
  const recent = moments.filter((each) => each.tick <= tick && tick < each.tick + SHOWN_TICKS);
  return recent
    .reverse()
    .filter(
      ({ kind }, n) => kind !== "round" && recent.findIndex((each) => each.kind === kind) === n,
    )
    .filter(({ kind, racers: [row = 0] }) => kind !== "lead_change" || racers[row]?.place === 1)
    .slice(0, MOST_SHOWN);
}

interface Props {
  race: RaceInfo;
  moments: Moment[];
  snapshot: Snapshot;
}

/** Names what has just happened. It goes by the race's tick, so it pauses and rewinds with a replay. */
export function MomentFeed({ race, moments, snapshot }: Props) {
  return (
    <ol
      class="moment-feed"
      aria-label={t({ message: "Moments", comment: "Notable events in a race" })}
      aria-live="polite"
    >
      {momentsInFeed(moments, snapshot).map((moment) => {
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
