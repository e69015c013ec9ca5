// Which part of the table a screen shows. Only the chase camera turns.

import { type Box, boxAround, clamp, easeFraction, lerp, type Point, wrapAngle } from "../maths";
import type { Racer, Snapshot } from "../net/wireFormat";
import { prefersReducedMotion } from "../reducedMotion";
import type { ViewSize } from "./overlays";
import type { Road } from "./table/roadGeometry";

/** The point of the table at the middle of the screen. */
export interface CameraPose extends Point {
  /** How far the table is turned on the screen, and how large it is drawn. */
  rotation?: { angle: number; zoom: number };
}

/** Decides, frame by frame, which part of the table a screen shows. */
export interface Camera {
  /** CSS pixels to a unit, on a screen of this size. */
  scale(width: number, height: number): number;
  update(snapshot: Snapshot, seconds: number): CameraPose;
  /** Whether its zoom may go far below 1. */
  zoomsOut?: boolean;
}

/** What a follow camera shows at least, in units, along the screen's longer and shorter side. */
const MIN_VIEW_SIZE = { long: 1240, short: 760 };
/** A driver needs the road ahead, and a spectator the cars behind as well. */
const LOOK_AHEAD_SECONDS = { driving: 0.33, watching: 0.14 };
const SETTLE_SECONDS = 0.3;
/** The camera cuts to another car, or to its own car put down, that is further off than this. */
const LONGEST_GLIDE = { toOtherCar: 350, toSameCar: 700 };
/** More ticks than this between two frames is a jump in time, as when a replay is wound on. */
const LONGEST_FRAME_TICKS = 60;
const CLOSE_UP_ZOOM = 1.8;
const ZOOM_SETTLE_SECONDS = 0.08;
const STANDINGS_WIDTH_FRACTION = 0.19;

function followScale(w: number, h: number): number {
  return Math.min(Math.max(w, h) / MIN_VIEW_SIZE.long, Math.min(w, h) / MIN_VIEW_SIZE.short);
}

/** A close view of a few cars, by their grid rows, which keeps to the middle of them. */
export function closeUpCamera(rows: number[]): Camera {
  return {
    scale: (w, h) => CLOSE_UP_ZOOM * followScale(w, h),
    update({ racers }) {
      const { left, top, right, bottom } = boxAround(
        rows.flatMap((row) => racers[row] ?? []),
        0,
      );
      return { x: (left + right) / 2, y: (top + bottom) / 2 };
    },
  };
}

/** Follows a car, looking ahead of it. */
export function followCamera(
  rowToFollow: (snapshot: Snapshot) => number,
  { zoom = 1, watching = false } = {},
): Camera {
  const lookAhead = LOOK_AHEAD_SECONDS[watching ? "watching" : "driving"];
  let centre: Point | undefined;
  let offset = { x: 0, y: 0 };
  let before = { row: -1, placings: 0, tick: 0 };
  return {
    scale: (w, h) => zoom * followScale(w, h),
    update(snapshot, seconds) {
      const row = rowToFollow(snapshot);
      const { x, y, vx, vy, placings } = snapshot.racers[row] as Racer;
      // Only the offset from the car is eased, so the car cannot outrun the camera. When the
      // followed car changes or jumps, the offset takes up the distance and the camera glides.
      const ahead = { x: vx * lookAhead, y: vy * lookAhead };
      if (!centre || Math.abs(snapshot.tick - before.tick) > LONGEST_FRAME_TICKS) offset = ahead;
      else if (row !== before.row || placings !== before.placings) {
        offset = { x: centre.x + vx * seconds - x, y: centre.y + vy * seconds - y };
        const longest = LONGEST_GLIDE[row === before.row ? "toSameCar" : "toOtherCar"];
        const distance = Math.hypot(offset.x - ahead.x, offset.y - ahead.y);
        if (distance > longest || (prefersReducedMotion() && row !== before.row)) offset = ahead;
      }
      const fraction = easeFraction(seconds, SETTLE_SECONDS);
      before = { row, placings, tick: snapshot.tick };
      offset = { x: lerp(offset.x, ahead.x, fraction), y: lerp(offset.y, ahead.y, fraction) };
      centre = { x: x + offset.x, y: y + offset.y };
      return centre;
    },
  };
}

const CHASE = {
  blend: 0.65,
  blendFrom: 60,
  blendTo: 300,
  ahead: 380,
  aheadWeight: 0.3,
  turnSeconds: 0.28,
};
const CHASE_ZOOM = { standing: 1.15, perSpeed: 0.0006, min: 0.75 };

/** Follows a car from behind, turning the table so that the car drives up the screen. */
export function chaseCamera(row: number, road: Road): Camera {
  let [facing, speed, along, lastPlacings] = [0, 0, 0, -1];
  return {
    scale: followScale,
    update(snapshot, seconds) {
      const car = snapshot.racers[row] as Racer;
      const onRoad = road.pose(along);
      const offRoad = Math.hypot(onRoad.x - car.x, onRoad.y - car.y) > 2 * road.halfWidth;
      along = road.nearestDistance(
        car,
        lastPlacings === car.placings && !offRoad ? along : undefined,
      );
      const wanted = chaseHeading(car, offRoad ? null : road.pose(along + CHASE.ahead));
      facing +=
        wrapAngle(wanted - facing) *
        (lastPlacings < 0 ? 1 : easeFraction(seconds, CHASE.turnSeconds));
      speed = lerp(speed, Math.hypot(car.vx, car.vy), easeFraction(seconds, 0.6));
      lastPlacings = car.placings;
      const zoom = Math.max(CHASE_ZOOM.standing - CHASE_ZOOM.perSpeed * speed, CHASE_ZOOM.min);
      const reach = (MIN_VIEW_SIZE.short * 0.24) / zoom;
      const [x, y] = [car.x + Math.cos(facing) * reach, car.y + Math.sin(facing) * reach];
      return { x, y, rotation: { angle: -Math.PI / 2 - facing, zoom } };
    },
  };
}

/**
 * Which way the chase camera faces: a blend of the car's heading, its velocity and the road ahead.
 * Heading alone would swing in a slide, and velocity means nothing at a standstill.
 */
export function chaseHeading(car: Racer, ahead: Point | null): number {
  const forward = car.vx * Math.cos(car.heading) + car.vy * Math.sin(car.heading);
  const moving = clamp((forward - CHASE.blendFrom) / (CHASE.blendTo - CHASE.blendFrom), 0, 1);
  const travel = wrapAngle(Math.atan2(car.vy, car.vx) - car.heading);
  const heading = car.heading + travel * CHASE.blend * moving;
  const toRoad = ahead ? wrapAngle(Math.atan2(ahead.y - car.y, ahead.x - car.x) - heading) : 0;
  return heading + toRoad * CHASE.aheadWeight * moving * Math.max(Math.cos(toRoad / 2), 0);
}

/** Fits the race's shared view on the screen, whatever the screen's shape, and as it widens. */
export function sharedViewCamera({ half_w, half_h }: ViewSize): Camera {
  let zoom: number | undefined;
  return {
    zoomsOut: true,
    scale: (w, h) => Math.min(w / (2 * half_w), h / (2 * half_h)),
    update({ view }, seconds) {
      if (!view) return { x: 0, y: 0 };
      const wanted = Math.min(half_w / view.half_w, 1);
      zoom = lerp(zoom ?? wanted, wanted, easeFraction(seconds, ZOOM_SETTLE_SECONDS));
      // At its usual size the table is copied pixel for pixel, which is sharper and faster.
      return zoom > 0.998 ? view : { x: view.x, y: view.y, rotation: { angle: 0, zoom } };
    },
  };
}

/** The whole table, which on a wide screen keeps clear of the standings on the left. */
export function wholeTableCamera({ left, top, right, bottom }: Box): Camera {
  let shift = 0;
  return {
    scale(w, h) {
      const reservedPx = w > h ? STANDINGS_WIDTH_FRACTION * w : 0;
      const scale = 0.96 * Math.min((w - reservedPx) / (right - left), h / (bottom - top));
      shift = reservedPx / 2 / scale;
      return scale;
    },
    update: () => ({ x: (left + right) / 2 - shift, y: (top + bottom) / 2 }),
  };
}
