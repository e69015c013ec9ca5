import { last } from "../../../arrays";
import { modeOf } from "../../../modes";
import type { Laps, RaceInfo, Split } from "../../../net/protocol";
import { bestLap, lapStartTime } from "../../../playback/raceSource";
import { clockTime, signedSeconds } from "../../format";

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
  return (
    <div class="times hud-panel">
      <p class="lap">
        Lap <b>{Math.min(lapTimes.length + 1, race.laps)}</b>/{race.laps}
      </p>
      <p class="clock">
        {clockTime(modeOf(race).against_clock ? lapClock : (finish_time ?? time), 1)}
      </p>
      {split && (
        <p key={split.time} class="split-time" role="timer" aria-label="Sector">
          <span>S{split.sector}</span> {split.time.toFixed(2)}{" "}
          {split.best !== null && (
            <b class={split.time > split.best ? "behind" : "ahead"}>
              {signedSeconds(split.time - split.best)}
            </b>
          )}
        </p>
      )}
      {own && lapTimes.length > 0 && (
        <dl>
          <dt>Last</dt>
          <dd>{clockTime(last(lapTimes))}</dd>
          <dt>Best</dt>
          <dd>{clockTime(bestLap(own))}</dd>
        </dl>
      )}
      {penalty > 0 && <p class="urgent">Carried: {penalty} s penalty</p>}
      {laps.closes_at !== null && !over && (
        <p class="urgent">Ends in {Math.max(Math.ceil(laps.closes_at - time), 0)} s</p>
      )}
    </div>
  );
}
