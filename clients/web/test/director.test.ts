import { expect, test } from "vitest";
import type { Laps } from "../src/net/protocol";
import type { RaceEvent, Snapshot } from "../src/net/wireFormat";
import { type Cues, Director } from "../src/playback/director";
import { FinalStretch } from "../src/playback/finalStretch";
import { LeaderFollower, TurnFollower } from "../src/playback/followers";
import { along, FINISH_X, moment, ROAD, SPEED } from "./straightRoad";

test("the director cuts to the closest fight, but only once it has held its shot", () => {
  const director = new Director();
  expect(director.shot(along(0, 900, 800, 400, 100))).toEqual({ row: 1, rival: 0 });
  expect(director.shot(along(3, 1900, 1500, 1050, 1000))).toEqual({ row: 1, rival: null });
  expect(director.shot(along(7, 1900, 1500, 1050, 1000))).toEqual({ row: 3, rival: 2 });
});

test("the director stays with a fight that another only just betters", () => {
  const director = new Director();
  director.shot(along(0, 900, 800, 400, 100));
  expect(director.shot(along(20, 900, 800, 350, 300)).row).toBe(1);
});

test("the director leaves a car that forfeits at once", () => {
  const director = new Director();
  expect(director.shot(along(0, 900, 800)).row).toBe(1);
  const snapshot = along(0.5, 950, 850);
  Object.assign(snapshot.racers[1] ?? {}, { forfeited: true });
  expect(director.shot(snapshot)).toEqual({ row: 0, rival: null });
});

test("with no fight, the director follows the leader", () => {
  expect(new Director().shot(along(0, 100, 900, 500))).toEqual({ row: 1, rival: null });
});

test("the director cuts to a flashing car, which cannot keep the camera", () => {
  const director = new Director();
  const shotAt = (time: number, flashing: number[]) =>
    director.shot(along(time, 900, 800, 100), { flashing }).row;
  expect([shotAt(0, []), shotAt(1, [2]), shotAt(2.5, [2])]).toEqual([1, 1, 2]);
  expect([shotAt(9, [2]), shotAt(20, [2]), shotAt(50, [2])]).toEqual([1, 1, 2]);
});

test("in a crowd, the director starts from the middle of the grid and shares out its shots", () => {
  const director = new Director();
  const xs = Array.from({ length: 32 }, (_, row) => 990 - 30 * row);
  expect(director.shot({ ...along(0, ...xs), phase: "countdown" }).row).toBe(16);
  const rows = Array.from({ length: 90 }, (_, time) => director.shot(along(time, ...xs)).row);
  expect(new Set(rows).size).toBeGreaterThan(5);
});

test("two cars on roads that lie side by side are in no fight", () => {
  const snapshot = along(0, 900, 800);
  Object.assign(snapshot.racers[1] ?? {}, { gap: 6 });
  expect(new Director().shot(snapshot)).toEqual({ row: 0, rival: null });
});

test("a fight for the lead, or to go through, comes before a closer one", () => {
  const rowFor = (cues: Cues, ...xs: number[]) => new Director().shot(along(0, ...xs), cues).row;
  expect(rowFor({}, 3000, 2870, 2000, 1930)).toBe(1);
  const xs = [5000, 4000, 3930, 2000, 1870];
  expect([rowFor({}, ...xs), rowFor({ through: [0, 3] }, ...xs)]).toEqual([2, 4]);
});

const SPREAD = [5000, 4000, 3000, 2000, 1000, 950];

test("the director goes to a spin at the front as it happens, and not to one at the back", () => {
  const rowAfterSpin = (racer: number) => {
    const director = new Director();
    director.shot(along(0, ...SPREAD));
    const events: RaceEvent[] = [{ kind: "spin", racer, strength: 0 }];
    return director.shot({ ...along(4, ...SPREAD), events }).row;
  };
  expect([rowAfterSpin(1), rowAfterSpin(3)]).toEqual([1, 5]);
});

test("the director goes to a moment that comes 2 s late, but not to an old or a future one", () => {
  const rowAfter = (seconds: number) => {
    const director = new Director();
    director.shot(along(0, ...SPREAD));
    return director.shot(along(10, ...SPREAD), { moments: [moment("comeback", seconds, [3])] }).row;
  };
  expect([8, 4, 11].map(rowAfter)).toEqual([3, 5, 5]);
});

test("after a rewind the director chooses afresh", () => {
  const director = new Director();
  director.shot(along(60, ...SPREAD));
  expect(director.shot(along(5, 900, 800, 0, -900, -1800, -2700)).row).toBe(1);
});

test("the camera on the leader does not flit between cars that are side by side", () => {
  const camera = new LeaderFollower();
  const rowAt = (time: number, ...xs: number[]) => camera.shot(along(time, ...xs)).row;
  expect([rowAt(0, 900, 890), rowAt(1, 890, 900), rowAt(2, 890, 900)]).toEqual([0, 0, 1]);
  expect(rowAt(2.5, 900, 500)).toBe(0);
});

test("in a trial each car has the camera in turn", () => {
  const camera = new TurnFollower();
  const rows = [0, 5, 10, 20, 30].map((time) => camera.shot(along(time, 9, 8, 7), () => false).row);
  expect(rows).toEqual([0, 0, 1, 2, 0]);
});

function lapsDone(count: number, cars: number): Laps {
  return { racers: Array(cars).fill({ lap_times: Array(count).fill(0) }) } as Laps;
}

/** Each shot of a race to the line, as its row and when it began. Cars start that far behind. */
function shotsToTheLine(camera: Director | LeaderFollower, secondsBehind: number[]) {
  const [stretch, laps] = [new FinalStretch(ROAD, 1), lapsDone(0, secondsBehind.length)];
  const shots: { row: number; from: number }[] = [];
  for (let time = 0; time < 30; time += 0.125) {
    const snapshot = along(time, ...secondsBehind.map((behind) => (time - behind) * SPEED));
    const isFinishing = (row: number) => stretch.isFinishing(snapshot, laps, row);
    const { row } = camera.shot(snapshot, { isFinishing });
    if (row !== shots[shots.length - 1]?.row) shots.push({ row, from: time });
  }
  return shots;
}

test.each([
  ["director", () => new Director()],
  ["camera on the leader", () => new LeaderFollower()],
])("the %s sees the winner to the line, and makes no short shots there", (_, create) => {
  const shots = shotsToTheLine(create(), [0, 3, 3.1, 3.6, 4.1, 4.6, 5.1, 7]);
  const winsAt = FINISH_X / SPEED;
  const winners = shots.findIndex(({ row }) => row === 0);
  expect(shots[winners]?.from).toBeLessThan(winsAt - 3);
  expect(shots[winners + 1]?.from).toBeGreaterThan(winsAt + 2);
  const lengths = shots.slice(1).map(({ from }, n) => from - (shots[n]?.from ?? 0));
  expect(Math.min(...lengths)).toBeGreaterThan(2);
});

test("a car runs to the finish only on its last lap, and only while it is moving there", () => {
  const stretch = new FinalStretch(ROAD, 3);
  const near = along(50, FINISH_X - 500);
  const stopped = { ...near, racers: [{ ...near.racers[0], vx: 0 }] } as Snapshot;
  expect(stretch.isFinishing(near, lapsDone(2, 1), 0)).toBe(true);
  expect(stretch.isFinishing(near, lapsDone(1, 1), 0)).toBe(false);
  expect(stretch.isFinishing(stopped, lapsDone(2, 1), 0)).toBe(false);
  expect(stretch.isFinishing(along(50, 500), lapsDone(2, 1), 0)).toBe(false);
});
