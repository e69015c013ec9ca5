import { expect, test } from "vitest";
import type { BodyInfo } from "../src/net/protocol";
import type { Body } from "../src/net/wireFormat";
import { BodyTape } from "../src/playback/bodyTape";
import { interpolateSnapshots } from "../src/playback/interpolateSnapshots";
import { lead } from "../src/playback/lead";
import { snapshotAt } from "./sampleSnapshots";

const BALL: Body = { index: 3, phase: "moving", placings: 0, x: 100, y: 50, vx: 120, vy: -240 };
const withBodies = (tick: number, ...bodies: Body[]) => ({ ...snapshotAt(tick), bodies });

test("lead carries a body on at its velocity", () => {
  expect(lead(withBodies(0, BALL), 12, []).bodies).toEqual([{ ...BALL, x: 112, y: 26 }]);
});

test("a body slides between snapshots, unless it was put back", () => {
  const between = (to: Body) => interpolateSnapshots(withBodies(0, BALL), withBodies(2, to), 1);
  expect(between({ ...BALL, x: 110 }).bodies[0].x).toBe(105);
  expect(between({ ...BALL, x: 900, placings: 1 }).bodies[0].x).toBe(100);
});

test("a replay's body rests until the frame before a change, and jumps when it is put back", () => {
  const start = [{ x: 10, y: 0 }] as BodyInfo[];
  const tape = new BodyTape(start, [5, 0, 20, 0, 3, 0, 3, 0, 20, 0, 1, 0, 9, 0, -40, 0, 1, 1]);
  const xAt = (frame: number) => tape.bodiesAt(frame)[0]?.x;
  expect([4, 5, 7, 7.5, 8, 16.5, 17].map(xAt)).toEqual([undefined, 20, 20, 25, 30, 30, 10]);
});
