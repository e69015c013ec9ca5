import { expect, test } from "vitest";
import { carModelOf } from "../src/draw/cars/carModels";
import { brightnessOf, liveryOf, patternColor } from "../src/draw/cars/liveries";
import { LIVERIES, MAX_CARS, type RaceInfo, type Screening } from "../src/net/protocol";
import { Flashes } from "../src/playback/flashes";
import { ReplayPlayer } from "../src/playback/replayPlayer";
import { cameraTargets } from "../src/ui/race/paneLayout";
import { teamHeadline } from "../src/ui/race/results/TeamScores";
import { shortList } from "../src/ui/shortList";

test("to an eye that sees no hue, any two cars of a full grid differ in pattern or brightness", () => {
  const grid = LIVERIES.slice(0, MAX_CARS);
  for (const [n, a] of grid.entries())
    for (const b of grid.slice(0, n).filter(({ pattern }) => pattern === a.pattern))
      expect(Math.abs(brightnessOf(a.color) - brightnessOf(b.color))).toBeGreaterThan(25);
});

test("every livery has a colour of its own, on which its pattern shows", () => {
  for (const { color, number } of LIVERIES) {
    expect(liveryOf(color).number).toBe(number);
    expect(Math.abs(brightnessOf(patternColor(color)) - brightnessOf(color))).toBeGreaterThan(80);
  }
});

test("a car whose colour is no livery's is numbered by its grid row", () => {
  expect(liveryOf("#123456", 4)).toEqual({ number: 5, color: "#123456", pattern: "plain" });
});

test("a car whose art has the name of one of JavaScript's own is drawn as the usual model", () => {
  for (const art of ["constructor", "__proto__"]) expect(carModelOf(art)).toBe(carModelOf("coupe"));
});

test("a flash lasts three seconds from the latest request", () => {
  const flashes = new Flashes();
  const at = (nowMs: number, ...rows: number[]) =>
    flashes.update({ events: rows.map((racer) => ({ kind: "flash", racer, strength: 0 })) }, nowMs);
  expect([at(0, 20), at(1000, 7), at(2000, 20), at(4500), at(5000)]).toEqual([
    [20],
    [7, 20],
    [20, 7],
    [20],
    [],
  ]);
});

test("a short list keeps the wanted line, the leader and then the neighbours", () => {
  expect(shortList(32, [20], 3)).toEqual([0, 19, 20]);
  expect(shortList(32, [31, 9], 6)).toEqual([0, 1, 2, 9, 30, 31]);
  expect(shortList(4, [], 8)).toEqual([0, 1, 2, 3]);
});

test("teams that are level on points share the win", () => {
  const scores = (...points: number[]) => points.map((points, team) => ({ team, points }));
  expect(teamHeadline(scores(9, 8, 8), "cup")).toBe("Team Mustard wins the cup!");
  expect(teamHeadline(scores(9, 9, 8), "race")).toBe("Mustard and Blueberry share the race!");
});

test("a crowd of drivers is never split into panes", () => {
  const racers = Array.from({ length: 9 }, (_, seat) => ({ name: `Driver ${seat}`, seat }));
  expect(cameraTargets({ racers, setup: {} } as RaceInfo, [], "drivers")).toEqual(["director"]);
});

test("a replay counts the laps of grid row 12 for neither row 1 nor row 2", () => {
  const player = new ReplayPlayer({
    race: { tick: 100, bodies: [] },
    body_changes: [],
    moments: [],
    penalties: [],
    forfeits: [],
    rounds: [],
    events: [[10, "lap", 12, 0]],
    laps: Array(13).fill({ lap_times: [20, 21], finish_time: 41 }),
  } as unknown as Screening);
  player.seek(50);
  const lapped = player.laps.value?.racers.flatMap(({ lap_times }, row) =>
    lap_times.map(() => row),
  );
  expect(lapped).toEqual([12]);
});
