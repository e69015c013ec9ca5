import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { modeOf } from "../../../modes";
import type { Laps, RaceInfo } from "../../../net/protocol";
import { lapStartTime } from "../../../playback/raceSource";
import { personName } from "../../../serverText/names";

const HEADLINE_SECONDS = 2.5;

/**
 * What a spectator is told as the first car begins the last lap, and as the first ends it. That car
 * is not called the winner, as a penalty or a stand-in may yet cost it the race.
 */
export function raceHeadline(race: RaceInfo, laps: Laps, time: number): ComponentChildren {
  if (modeOf(race).against_clock) return null;
  const justFirstToEnd = (lap: number) => {
    const times = laps.racers.map(({ lap_times }, row) =>
      lap > 0 && lap_times.length >= lap ? lapStartTime(laps, row, lap) : Infinity,
    );
    const first = Math.min(...times);
    const isNews = time >= first && time < first + HEADLINE_SECONDS;
    return isNews ? race.racers[times.indexOf(first)] : undefined;
  };
  const finisher = justFirstToEnd(race.laps);
  if (!finisher)
    return (
      justFirstToEnd(race.laps - 1) && t({ message: "Last lap!", comment: "The final lap begins" })
    );
  const name = personName(finisher.name);
  return (
    <Trans comment="Is first over the finish line, but may not be the winner">
      <bdi>{name}</bdi> takes the flag!
    </Trans>
  );
}
