import { type Box, boxAround, type Point } from "../../maths";
import { at, type Dice, dice, type Pen } from "../paint";
import type { Road } from "../road";
import type { Texture } from "../textures";

/** Something to paint, and the box that it stays inside. */
export interface Piece {
  box: Box;
  paint(pen: Pen): void;
}

export interface Theme {
  surface: Texture;
  /** The table's side, seen at its edge. */
  rim: string;
  floor: string;
  /** For the arrows, the grid and the finish line. */
  ink: string;
  dust: string;
  /** What marks the road. It lies flat: anything that stands up is an obstacle. */
  markings(road: Road): Piece[];
}

export function allRound(road: Road, paint: (pen: Pen) => void): Piece {
  return { box: boxAround(road.points, road.halfWidth + 60), paint };
}

export function pieceAt(
  pose: Point & { angle: number },
  reach: number,
  paint: (pen: Pen, roll: Dice) => void,
): Piece {
  return {
    box: boxAround([pose], reach),
    paint: (pen) =>
      at(pen, pose.x, pose.y, pose.angle, () => paint(pen, dice(pose.x * 31 + pose.y * 17))),
  };
}

/** A piece every `gap` along both edges, `out` beyond them, except where the road crosses itself. */
export function alongEdges(
  road: Road,
  gap: number,
  out: number,
  paint: (pen: Pen, roll: Dice, n: number) => void,
): Piece[] {
  return [-1, 1].flatMap((side) =>
    road
      .spaced(side * (road.halfWidth + out), gap)
      .flatMap((pose, n) =>
        road.covers(pose) ? [] : [pieceAt(pose, gap + 20, (pen, roll) => paint(pen, roll, n))],
      ),
  );
}
