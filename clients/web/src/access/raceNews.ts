// What a screen reader is told of a race, and when.

import { selectOrdinal, t } from "@lingui/core/macro";
import { modeOf } from "../modes";
import type { RaceInfo, Results } from "../net/protocol";
import { clockTime } from "../ui/format";

/** A place or a warning is news once it has lasted this long. */
const STEADY_MS = 1500;
/** Neither is told sooner than this after anything else. */
const PAUSE_MS = 5000;

/** How things stand for one's own car. */
export interface Standing {
  /** Whole seconds to the start, or 0 once it is given. */
  countdown: number;
  /** Each is null where the mode has none. */
  place: number | null;
  lap: number | null;
  finished: boolean;
  warning: string;
}

/** Picks out what is worth saying, so that a close fight is not a stream of places. */
export class RaceNews {
  private before?: Standing;
  private told: Pick<Standing, "place" | "warning"> = { place: null, warning: "" };
  private toldMs = -Infinity;
  private changedMs = { place: 0, warning: 0 };

  constructor(
    private readonly cars: number,
    private readonly laps: number,
  ) {}

  /** What to say at this moment, which is mostly nothing. */
  next(now: Standing, nowMs: number): string | undefined {
    const before = this.before;
    this.before = now;
    for (const key of ["place", "warning"] as const)
      if (now[key] !== before?.[key]) this.changedMs[key] = nowMs;
    if (!now.warning) this.told.warning = "";
    const news = this.event(now, before) ?? this.state(now, nowMs);
    if (news) this.toldMs = nowMs;
    return news;
  }

  private event({ countdown, finished, lap }: Standing, before?: Standing): string | undefined {
    if (countdown) return countdown === before?.countdown ? undefined : String(countdown);
    if (!before) return undefined;
    if (before.countdown)
      return t({ message: "Go!", context: "spoken", comment: "The race starts" });
    if (finished)
      return before.finished
        ? undefined
        : t({ message: "You have finished.", comment: "Spoken as one's car ends the race" });
    if (lap === null || lap === before.lap) return undefined;
    const laps = this.laps;
    return lap === laps
      ? t({ message: "Last lap.", comment: "Spoken by a screen reader" })
      : t({ message: `Lap ${lap} of ${laps}.`, comment: "Spoken by a screen reader" });
  }

  private state(now: Standing, nowMs: number): string | undefined {
    if (now.countdown || now.finished || nowMs < this.toldMs + PAUSE_MS) return undefined;
    const isNews = (key: "place" | "warning") =>
      now[key] !== this.told[key] && nowMs >= this.changedMs[key] + STEADY_MS;
    if (isNews("warning")) {
      this.told.warning = now.warning;
      return now.warning;
    }
    const [place, cars] = [now.place, this.cars];
    if (place === null || !isNews("place")) return undefined;
    this.told.place = place;
    return t({
      message: `You are ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} of ${cars}.`,
      comment: "Spoken during a race. {cars} is how many cars are in it",
    });
  }
}

/** The sentences for the result. `row` is one's own car, if one had any. */
export function resultNews(race: RaceInfo, results: Results, row: number | undefined): string[] {
  const own = results.standings.find(({ racer }) => racer === row);
  const [first, cars] = [results.standings[0], results.standings.length];
  const timed = modeOf(race).against_clock;
  const news = [t({ message: "The race is over.", comment: "Spoken by a screen reader" })];
  const hasPlace = (result: typeof own) => cars > 1 && !(timed && result?.best_lap === null);
  if (own && hasPlace(own)) {
    const { place } = own;
    news.push(
      t({
        message: `You came ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} of ${cars}.`,
        comment: "Spoken after a race. {cars} is how many cars were in it",
      }),
    );
  }
  if (timed && own?.best_lap) news.push(t`Your best lap was ${{ time: clockTime(own.best_lap) }}.`);
  if (first && first !== own && hasPlace(first))
    news.push(t`${{ winner: first.name }} came first.`);
  return news;
}
