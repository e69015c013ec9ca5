import { expect, test } from "vitest";
import { actionLevels, driveOf, mergeActions } from "../src/input/actions";
import { gamepadActions } from "../src/input/gamepads";
import { SteeringAxis } from "../src/input/steeringAxis";

test("a pad at rest overrides nothing, and a stick is analogue past its dead zone", () => {
  const pad = (x: number) => gamepadActions({ axes: [x], buttons: [] });
  const keys = actionLevels((action) => action === "left");
  expect(driveOf(mergeActions([keys, pad(0.15)]), false).steer).toBe(-1);
  expect([0.15, 0.59, -1].map((x) => driveOf(pad(x), false).steer)).toEqual([0, 0.5, -1]);
});

function readAll(axis: SteeringAxis, ...moments: [seconds: number, value: number][]): number[] {
  return moments.map(([seconds, value]) => axis.read(value, seconds * 1000));
}

test("an unknown pad's axis that rests at one end never steers, even as it is pressed", () => {
  const pedal = readAll(new SteeringAxis(), [0, -1], [9, -1], [9.1, 0], [9.2, 1], [9.5, -1]);
  expect(pedal).toEqual([0, 0, 0, 0, 0]);
});

test("an unknown pad's stick steers once it has rested in the middle", () => {
  expect(readAll(new SteeringAxis(), [0, 0], [1, 0], [2, -1], [4, -1])).toEqual([0, 0, -1, -1]);
});

test("a pedal that was first reported as centred stops steering", () => {
  expect(readAll(new SteeringAxis(), [0, 0], [1, 0], [2, -1], [7, -1]).pop()).toBe(0);
});
