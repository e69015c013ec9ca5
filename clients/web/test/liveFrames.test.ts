import { expect, test } from "vitest";
import { LiveFrames } from "../src/playback/liveFrames";
import { snapshotAt } from "./sampleSnapshots";

const DRIVE = { throttle: 1, brake: 0, steer: 0, handbrake: false };

test("a snapshot from far ahead is distrusted only as a race begins", () => {
  const frames = new LiveFrames();
  expect(frames.mayBeOfLastRace(snapshotAt(900), 0)).toBe(true);
  frames.push(snapshotAt(2), 0);
  expect(frames.mayBeOfLastRace(snapshotAt(900), 100)).toBe(true);
  expect(frames.mayBeOfLastRace(snapshotAt(16), 100)).toBe(false);
  expect(frames.mayBeOfLastRace(snapshotAt(900), 5000)).toBe(false);
});

test("after asking to start again, a drive names no tick until that has plainly not happened", () => {
  const frames = new LiveFrames();
  frames.push(snapshotAt(900), 0);
  frames.clock.addSample(0, 900);
  expect(frames.scheduleDrive(0, DRIVE, 0)).toBeGreaterThan(900);
  frames.expectRestart(10);
  expect(frames.scheduleDrive(0, DRIVE, 20)).toBe(0);
  expect(frames.scheduleDrive(0, DRIVE, 3000)).toBeGreaterThan(900);
});
