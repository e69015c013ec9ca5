import { expect, test } from "vitest";
import { comparison, type Measure, soloComparison } from "../src/ui/takeover/comparison";

test.each<[Measure, number, number | null, number, number | null, string]>([
  ["finish_time", 1, 40, 3, 42.31, "1st, up from 3rd · 2.31 s sooner"],
  ["finish_time", 3, 10.8164, 3, 10.8186, "3rd, as before · 0.003 s sooner"],
  ["finish_time", 4, 50, 4, null, "4th, as before · finished this time"],
  ["finish_time", 4, null, 2, 41, "4th, down from 2nd"],
  ["best_lap", 1, 12.5, 1, 12, "1st, as before · best lap 0.50 s slower"],
  ["points", 2, 3, 1, 4, "2nd, down from 1st · 1 round fewer"],
])("by %s, place %i with %s against place %i with %s", (measure, place, now, was, then, words) => {
  const none = { finish_time: null, best_lap: null, points: null };
  const said = comparison(
    { ...none, place, [measure]: now },
    { ...none, place: was, [measure]: then },
    measure,
  );
  expect(said).toBe(words);
});

test("a car that races alone is judged by its time, and not its place", () => {
  const lap = (best_lap: number | null) => ({
    place: 1,
    finish_time: null,
    points: null,
    best_lap,
  });
  expect([12.5, null].map((now) => soloComparison(lap(now), lap(12), "best_lap"))).toEqual([
    "best lap 0:12.500 · then: 0:12.000",
    "no lap · then: 0:12.000",
  ]);
});
