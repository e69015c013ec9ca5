import { expect, test } from "vitest";
import type { CupInfo, Laps, RaceInfo, RacerInfo, RacerLaps } from "../src/net/protocol";
import type { Racer } from "../src/net/wireFormat";
import { FinishClip } from "../src/playback/finishClip";
import { LiveFrames } from "../src/playback/liveFrames";
import { bestLap } from "../src/playback/raceSource";
import { momentsInFeed } from "../src/ui/race/broadcast/MomentFeed";
import { cupStandingOf } from "../src/ui/race/broadcast/StartingGrid";
import { standingsLines } from "../src/ui/race/hud/standingsRows";
import { warningFor } from "../src/ui/race/hud/warnings";
import { momentText } from "../src/ui/race/momentWording";
import { cameraTargets, followChoice } from "../src/ui/race/paneLayout";
import { along, FINISH_X, moment, SPEED } from "./straightRoad";

const RACE = { mode: "race", racers: ["Ada", "Bo", "Cy"].map((name) => ({ name })) } as RaceInfo;

function lapsOf(...racers: Partial<RacerLaps>[]): Laps {
  const none = { lap_times: [], carried_laps: [], penalty: 0 };
  return {
    racers: racers.map((each) => ({ ...none, ...each })),
    by_best_lap: [],
  } as unknown as Laps;
}

test("the standings give the server's gaps and laps down, and a penalty apart from them", () => {
  const snapshot = along(9, 250, 1000, 0);
  Object.assign(snapshot.racers[2] ?? {}, { laps_down: 2 });
  expect(standingsLines(RACE, snapshot, lapsOf({ penalty: 3 }, {}, {}))).toEqual([
    { row: 1, place: 1, timing: "", penalty: 0 },
    { row: 0, place: 2, timing: "+1.5", penalty: 3 },
    { row: 2, place: 3, timing: "+2 laps", penalty: 0 },
  ]);
});

test("a trial's standings go by best lap, whoever is ahead on the road", () => {
  const laps = lapsOf({}, { lap_times: [12, 11.5] }, { lap_times: [11] });
  const lines = standingsLines({ ...RACE, mode: "time_trial" }, along(30, 900, 800, 700), laps);
  expect(lines.map(({ row, timing }) => `${row} ${timing}`)).toEqual([
    "2 0:11.00",
    "1 0:11.50",
    "0 –",
  ]);
});

test("a live trial's standings are in the server's order, which knows of helped laps", () => {
  const laps = lapsOf({ lap_times: [9] }, { lap_times: [8, 12] });
  laps.by_best_lap = [
    [1, 12],
    [0, 9],
  ];
  const lines = standingsLines({ ...RACE, mode: "time_trial" }, along(30, 900, 800), laps);
  expect(lines.map(({ row, timing }) => `${row} ${timing}`)).toEqual(["1 0:12.00", "0 0:09.00"]);
});

test("a take-over's rolling start is not taken for a bot that has the car", () => {
  const [race, car] = [{ ...RACE, tick: 900, bodies: [] }, { auto: true } as Racer];
  expect(warningFor(car, race, 1020)).toBe("");
  expect(warningFor(car, race, 1100)).toContain("A bot is driving");
});

test("a carried lap is never a best", () => {
  const { racers } = lapsOf(
    { lap_times: [5, 12], carried_laps: [0] },
    { lap_times: [5], carried_laps: [0] },
  );
  expect(racers.map(bestLap)).toEqual([12, null]);
});

test("the feed holds the newest moments, one of a kind, wherever time jumps to", () => {
  const moments = [
    moment("pile_up", 10, [0]),
    moment("comeback", 12, [0]),
    ...[13, 14, 40].map((time) => moment("jump", time, [0])),
  ];
  const timesAt = (time: number) =>
    momentsInFeed(moments, along(time, 0)).map(({ tick }) => tick / 120);
  expect([15, 41, 11, 30].map(timesAt)).toEqual([[14, 12], [40], [10], []]);
});

test("the feed does not name a leader that the standings do not", () => {
  const moments = [moment("lead_change", 10, [1, 0])];
  expect(momentsInFeed(moments, along(12, 100, 200))).toEqual(moments);
  expect(momentsInFeed(moments, along(12, 200, 100))).toEqual([]);
});

test("a moment is worded with its cars and its figure", () => {
  const moments = [
    moment("lead_change", 0, [1, 0]),
    { ...moment("item", 0, [2, 0], -1), item: "jam" },
    moment("item", 0, [2, 0, 1], 2),
    moment("photo_finish", 0, [0, 2], 0.0314),
  ];
  expect(moments.map((each) => momentText(each, RACE))).toEqual([
    "Bo takes the lead from Ada",
    "Jam costs Cy 1 place",
    "An item gains Cy 2 places",
    "Ada beats Cy by 0.031 s",
  ]);
});

test("on the grid, a person's cup standing goes by their id and a bot's by its name", () => {
  const standings = [
    { name: "Crumb", person: 4, points: 20 },
    { name: "Crumb", person: null, points: 12 },
  ];
  const standingOf = (name: string, person: number | null) =>
    cupStandingOf({ name, person } as RacerInfo, { standings } as CupInfo);
  expect(standingOf("Renamed", 4)).toEqual({ place: 1, points: 20 });
  expect(standingOf("Crumb", null)).toEqual({ place: 2, points: 12 });
  expect(standingOf("Crumb", 5)).toBeNull();
});

/** From what a page has kept 2 s after a finish at 20 s, with the second car that far behind. */
function clipOf(behind: number, ticksApart = 6, stall = { from: 0, to: 0 }) {
  const frames = new LiveFrames();
  for (let tick = 1; tick < 22 * 120; tick += ticksApart) {
    if (stall.from * 120 < tick && tick < stall.to * 120) continue;
    const x = (SPEED * tick) / 120;
    frames.push({ ...along(tick / 120, x, x - behind), tick }, 0);
  }
  expect(frames.kept.length).toBeLessThan(100);
  return FinishClip.from(moment("photo_finish", 20, [0, 1]), frames.kept);
}

test("a photo finish plays slowly, and stops with the winner on the line", () => {
  const clip = clipOf(10);
  const xAt = (ms: number) => clip?.snapshotAt(ms).racers[0]?.x ?? 0;
  expect(xAt(1000) - xAt(0)).toBeCloseTo(0.25 * SPEED);
  for (const ms of [(clip?.lengthMs ?? 0) - 1000, Infinity]) expect(xAt(ms)).toBeCloseTo(FINISH_X);
});

test("there is no slow motion of cars that are far apart, or from a hidden tab's few snapshots", () => {
  expect([clipOf(900), clipOf(10, 120)]).toEqual([null, null]);
});

test("a stall before the line shortens the slow motion, and only one on the line loses it", () => {
  const clip = clipOf(10, 6, { from: 19, to: 19.8 });
  expect(clip?.snapshotAt(0).time).toBeCloseTo(19.8, 1);
  expect(clip?.snapshotAt(Infinity).racers[0]?.x).toBeCloseTo(FINISH_X);
  expect(clipOf(10, 6, { from: 19.6, to: 20.4 })).toBeNull();
});

test("what to follow may be typed in any case, and an unknown name is known to be so", () => {
  const cars = [{ name: "Ada" }, { name: "Leader" }];
  const choices = ["aDA ", "TABLE", "Leader", "leader", "Zed"].map((each) =>
    followChoice(each, cars),
  );
  expect(choices).toEqual(["Ada", "table", "Leader", "leader", undefined]);
});

test("a screen has a pane for each driver who needs it, unless all share one view", () => {
  const racers = ["Crumb", "Ada", "Bo", "Cy"].map((name, n) => ({ name, seat: n ? n - 1 : null }));
  const race = { racers, setup: {} } as RaceInfo;
  const shared = { ...race, setup: { view: {} } };
  expect(cameraTargets(race, [])).toEqual(["director"]);
  expect(cameraTargets(race, [2, 1])).toEqual([2, 1]);
  expect(cameraTargets(race, [1, 2, 3])).toEqual([1, 2, 3, "director"]);
  expect(cameraTargets(race, [1, 2, 3, 4, 5, 6])).not.toContain("director");
  expect(cameraTargets(shared, [1, 2])).toEqual(["director"]);
  expect(cameraTargets(shared, [1, 2], "cy")).toEqual([3]);
});
