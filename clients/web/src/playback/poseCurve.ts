// Interpolates poses recorded at even intervals, for replays and ghosts, on a Catmull-Rom curve.

import { clamp, wrapAngle } from "../maths";
import { type GhostLap, TAPE_ANGLE_STEPS, TAPE_PLACE_STEPS } from "../net/protocol";

/** A car that moves further than this between two poses was put down, and did not drive there. */
const MAX_STEP_DISTANCE = 150;

export interface Poses {
  x: number[];
  y: number[];
  heading: number[];
  placings?: number[];
}

/** `frame` may lie between two poses. The velocity is in units a second. */
export function poseAt(poses: Poses, frame: number, framesPerSecond: number) {
  const last = poses.x.length - 1;
  const index = clamp(Math.floor(frame), 0, Math.max(last - 1, 0));
  const read = (column: number[], n: number) => column[n] as number;
  const rise = (column: number[], n: number) => read(column, n + 1) - read(column, n);
  const continuous = (n: number) =>
    n >= 0 &&
    n < last &&
    poses.placings?.[n] === poses.placings?.[n + 1] &&
    Math.hypot(rise(poses.x, n), rise(poses.y, n)) < MAX_STEP_DISTANCE * TAPE_PLACE_STEPS;
  const t = clamp(frame - index, 0, 1);
  const curve = (column: number[]): [number, number] => {
    if (!continuous(index)) return [read(column, index) / TAPE_PLACE_STEPS, 0];
    const segmentRise = rise(column, index);
    const slope = (n: number) =>
      continuous(n) ? (segmentRise + rise(column, n)) / 2 : segmentRise;
    const [startSlope, endSlope] = [slope(index - 1), slope(index + 1)];
    const [square, cube] = [
      3 * segmentRise - 2 * startSlope - endSlope,
      startSlope + endSlope - 2 * segmentRise,
    ];
    const value = read(column, index) + t * (startSlope + t * (square + t * cube));
    const speed = (startSlope + t * (2 * square + 3 * t * cube)) * framesPerSecond;
    return [value / TAPE_PLACE_STEPS, speed / TAPE_PLACE_STEPS];
  };
  const [[x, vx], [y, vy]] = [curve(poses.x), curve(poses.y)];
  const turn = continuous(index) ? wrapAngle(rise(poses.heading, index) / TAPE_ANGLE_STEPS) : 0;
  return { x, y, vx, vy, heading: read(poses.heading, index) / TAPE_ANGLE_STEPS + turn * t };
}

const ghostPoses = new WeakMap<GhostLap, Poses>();

/** Undefined once the ghost's lap is over, and for a lap that was sent as a time alone. */
export function ghostPoseAt(lap: GhostLap, seconds: number) {
  if (!lap.poses.length) return undefined;
  const column = (offset: number) => lap.poses.filter((_, n) => n % 3 === offset);
  const poses = ghostPoses.get(lap) ?? { x: column(0), y: column(1), heading: column(2) };
  ghostPoses.set(lap, poses);
  const framesPerSecond = (poses.x.length - 1) / lap.time;
  return seconds > lap.time ? undefined : poseAt(poses, seconds * framesPerSecond, framesPerSecond);
}
