// Words how a car's race went this time against how it really went.

import { plural, selectOrdinal, t } from "@lingui/core/macro";
import type { RecordedCar } from "../../net/protocol";
import { clockTime, decimal } from "../format";

/** What a car's race is judged by. */
export type Measure = "finish_time" | "best_lap" | "points";
export type Outcome = Pick<RecordedCar, "place" | Measure>;

export function scoreOf(outcome: Outcome, measure: Measure): string {
  const score = outcome[measure];
  if (measure === "points")
    return plural({ rounds: score ?? 0 }, { one: "# round", other: "# rounds" });
  return score === null
    ? measure === "best_lap"
      ? t({ message: "no lap", comment: "In place of a lap time" })
      : t({ message: "unfinished", comment: "In place of the time of a car that did not finish" })
    : clockTime(score);
}

/** Such as "1st, up from 3rd · 2.31 s sooner" */
export function comparison(now: Outcome, then: Outcome, measure: Measure): string {
  return [placeChange(now.place, then.place), marginOf(now[measure], then[measure], measure)]
    .filter(Boolean)
    .join(" · ");
}

/** For a race of one car, whose place means nothing. */
export function soloComparison(now: Outcome, then: Outcome, measure: Measure): string {
  const [score, original] = [scoreOf(now, measure), scoreOf(then, measure)];
  const thisTime =
    measure === "best_lap" && now.best_lap !== null ? t`best lap ${{ time: score }}` : score;
  const before = t({
    message: `then: ${original}`,
    comment: "The result in the original race, such as a time",
  });
  return `${thisTime} · ${before}`;
}

function placeChange(place: number, before: number): string {
  if (place === before)
    return t`${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}, as before`;
  return place < before
    ? t`${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}, up from ${selectOrdinal(before, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}`
    : t`${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}, down from ${selectOrdinal(before, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}`;
}

function marginOf(now: number | null, then: number | null, measure: Measure): string {
  if (now === null || now === then) return "";
  if (then === null) return measure === "best_lap" ? t`set a lap this time` : t`finished this time`;
  // From the times as the table shows them, or the reader's own sum would differ.
  const by = Math.abs(Math.round(now * 1000) - Math.round(then * 1000)) / 1000;
  const isLess = now < then;
  if (measure === "points")
    return isLess
      ? plural({ rounds: by }, { one: "# round fewer", other: "# rounds fewer" })
      : plural({ rounds: by }, { one: "# round more", other: "# rounds more" });
  const seconds = decimal(by, by < 0.1 ? 3 : 2);
  if (measure === "best_lap")
    return isLess ? t`best lap ${seconds} s faster` : t`best lap ${seconds} s slower`;
  return isLess
    ? t({ message: `${seconds} s sooner`, comment: "Finished sooner than in the original race" })
    : t({ message: `${seconds} s later`, comment: "Finished later than in the original race" });
}
