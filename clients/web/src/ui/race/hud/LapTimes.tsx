import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { last } from "../../../arrays";
import { modeOf } from "../../../modes";
import type { Laps, RaceInfo, Split } from "../../../net/protocol";
import { bestLap, lapStartTime } from "../../../playback/raceSource";
import { clockTime, decimal, signedSeconds } from "../../format";

interface Props {
  race: RaceInfo;
  laps: Laps;
  row: number;
  time: number;
  /** Whether the race has ended. */
  over: boolean;
  split: Split | undefined;
}

/** One car's lap count, clock, sector time, and last and best laps. */
export function LapTimes({ race, laps, row, time, over, split }: Props) {
  const own = laps.racers[row];
  const { lap_times: lapTimes = [], finish_time = null, penalty = 0 } = own ?? {};
  const lapClock = finish_time === null ? time - lapStartTime(laps, row) : last(lapTimes);
  const [lap, lapCount] = [Math.min(lapTimes.length + 1, race.laps), race.laps];
  return (
    <div class="times hud-panel">
      <p class="lap">
        <Trans comment="The lap being driven, and how many there are">
          Lap <b>{lap}</b>/{lapCount}
        </Trans>
      </p>
      <p class="clock">
        {clockTime(modeOf(race).against_clock ? lapClock : (finish_time ?? time), 1)}
      </p>
      {split && (
        <p
          key={split.time}
          class="split-time"
          role="timer"
          aria-label={t({ message: "Sector", comment: "A timed part of a lap" })}
        >
          <span>
            {t({
              message: `S${{ sector: split.sector }}`,
              comment: "Short for sector 1, 2 or 3 of a lap",
            })}
          </span>{" "}
          {decimal(split.time, 2)}{" "}
          {split.best !== null && (
            <b dir="ltr" class={split.time > split.best ? "behind" : "ahead"}>
              {signedSeconds(split.time - split.best)}
            </b>
          )}
        </p>
      )}
      {own && lapTimes.length > 0 && (
        <dl>
          <dt>
            {t({
              message: "Last",
              context: "lap time",
              comment: "Beside the previous lap's time. One short word",
            })}
          </dt>
          <dd>{clockTime(last(lapTimes))}</dd>
          <dt>
            {t({
              message: "Best",
              context: "lap time",
              comment: "Beside the best lap's time. One short word",
            })}
          </dt>
          <dd>{clockTime(bestLap(own))}</dd>
        </dl>
      )}
      {penalty > 0 && (
        <p class="urgent">
          {t({
            message: `Carried: ${penalty} s penalty`,
            comment: "The car was lifted back on to the road, which costs seconds",
          })}
        </p>
      )}
      {laps.closes_at !== null && !over && (
        <p class="urgent">
          {t({
            message: `Ends in ${{ seconds: Math.max(Math.ceil(laps.closes_at - time), 0) }} s`,
            comment: "The race ends",
          })}
        </p>
      )}
    </div>
  );
}
