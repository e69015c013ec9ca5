import { plural, t } from "@lingui/core/macro";
import { sorted } from "../../../arrays";
import { SMALL_FIELD } from "../../../fieldSize";
import { modeOf } from "../../../modes";
import type { Laps, RaceInfo } from "../../../net/protocol";
import type { Racer, Snapshot } from "../../../net/wireFormat";
import { raceOrder } from "../../../playback/raceOrder";
import { bestLap } from "../../../playback/raceSource";
import { clockTime, decimal } from "../../format";
import type { Size } from "../../useElementSize";

const SMALLEST_ROW_PX = 17;
const PHONE_PX = 500;
/** The share of a pane's height that the standings may take. The room's buttons lie below them. */
export const STANDINGS_HEIGHT_SHARE = 0.87;

/** What the standings say of the car in one grid row. */
export interface StandingsLine {
  row: number;
  place: number;
  /** Its gap to the leader or, against the clock, its best lap. */
  timing: string;
  /** In seconds. The gap includes it. */
  penalty: number;
}

/** In race order. Against the clock, who is ahead on the road means nothing, so they go by best lap. */
export function standingsLines(
  race: RaceInfo,
  snapshot: Snapshot,
  laps: Laps | null,
): StandingsLine[] {
  if (modeOf(race).against_clock) {
    const order = laps?.by_best_lap.length
      ? laps.by_best_lap
      : countingEveryLap(race, snapshot, laps);
    return order.map(([row, best], index) => {
      const timing = snapshot.racers[row]?.forfeited ? forfeitText() : clockTime(best, 2);
      return { row, place: index + 1, timing, penalty: 0 };
    });
  }
  return raceOrder(snapshot).map((row) => {
    const racer = snapshot.racers[row] as Racer;
    return {
      row,
      place: racer.place,
      timing: gapText(racer),
      penalty: laps?.racers[row]?.penalty ?? 0,
    };
  });
}

/** For a replay or a take-over, of which the server does not say which laps were helped. */
function countingEveryLap(
  race: RaceInfo,
  snapshot: Snapshot,
  laps: Laps | null,
): Laps["by_best_lap"] {
  const bests = laps?.racers.map(bestLap) ?? [];
  const timeOf = (row: number) => bests[row] ?? Number.MAX_VALUE;
  const isOut = (row: number) => Number(Boolean(snapshot.racers[row]?.forfeited));
  const rows = sorted(
    [...race.racers.keys()],
    (a, b) => isOut(a) - isOut(b) || timeOf(a) - timeOf(b),
  );
  return rows.map((row) => [row, bests[row] ?? null]);
}

function forfeitText(): string {
  return t({
    message: "Forfeit",
    comment: "In place of the time of a driver who gave up. One short word",
  });
}

function gapText({ place, gap, laps_down, forfeited }: Racer): string {
  if (forfeited) return forfeitText();
  if (place === 1 || gap === null) return "";
  return laps_down
    ? plural({ lapsBehind: laps_down }, { one: "+# lap", other: "+# laps" })
    : `+${decimal(gap, 1)}`;
}

/** How many cars the standings list. A driver needs the screen for the road, and a phone for thumbs. */
export function mostStandingsRows(
  { width, height }: Size,
  { driving, touch }: { driving: boolean; touch: boolean },
): number {
  if (touch) return height < 360 ? 3 : height < PHONE_PX ? 4 : 5;
  if (driving || Math.min(width, height) < PHONE_PX) return SMALL_FIELD;
  return Math.floor((STANDINGS_HEIGHT_SHARE * height) / SMALLEST_ROW_PX);
}

/** The name of each of the lists that holds that grid row, as CSS classes. */
export function rowClasses(row: number, lists: Record<string, number[]>): string {
  return Object.keys(lists)
    .filter((name) => lists[name]?.includes(row))
    .join(" ");
}
