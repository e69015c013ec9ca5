// Words how a car's race went this time against how it really went.

import type { RecordedCar } from "../../net/protocol";
import { clockTime, ordinal, pluralise } from "../format";

/** What a car's race is judged by. */
export type Measure = "finish_time" | "best_lap" | "points";
export type Outcome = Pick<RecordedCar, "place" | Measure>;

export function scoreOf(outcome: Outcome, measure: Measure): string {
  const score = outcome[measure];
  if (measure === "points") return pluralise(score ?? 0, "round");
  return score === null ? (measure === "best_lap" ? "no lap" : "unfinished") : clockTime(score);
}

/** Such as "1st, up from 3rd, and 2.31 s sooner." */
export function comparison(now: Outcome, then: Outcome, measure: Measure): string {
  const change = now.place < then.place ? "up" : "down";
  const place = now.place === then.place ? "as before" : `${change} from ${ordinal(then.place)}`;
  const margin = marginOf(now[measure], then[measure], measure);
  return `${ordinal(now.place)}, ${place}${margin && `, ${margin}`}.`;
}

/** For a race of one car, whose place means nothing. */
export function soloComparison(now: Outcome, then: Outcome, measure: Measure): string {
  const label = measure === "best_lap" && now.best_lap !== null ? "best lap " : "";
  return `${label}${scoreOf(now, measure)}, against ${scoreOf(then, measure)} then.`;
}

function marginOf(now: number | null, then: number | null, measure: Measure): string {
  if (now === null || now === then) return "";
  if (then === null) return measure === "best_lap" ? "with a lap this time" : "and home this time";
  // From the times as the table shows them, or the reader's own sum would differ.
  const by = Math.abs(Math.round(now * 1000) - Math.round(then * 1000)) / 1000;
  const isLess = now < then;
  if (measure === "points") return `with ${pluralise(by, "round")} ${isLess ? "fewer" : "more"}`;
  const seconds = `${by.toFixed(by < 0.1 ? 3 : 2)}\u00a0s`;
  if (measure === "best_lap") return `with a best lap ${seconds} ${isLess ? "faster" : "slower"}`;
  return `and ${seconds} ${isLess ? "sooner" : "later"}`;
}
