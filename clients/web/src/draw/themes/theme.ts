import { type Box, boxAround, type Point } from "../../maths";
import { at, type Dice, dice, type Pen, slab } from "../paint";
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
  /** What covers the road, and what marks its edges. Both lie flat: what stands up is an obstacle. */
  paving(road: Road): Piece[];
  edging(road: Road): Piece[];
}

export function allRound(road: Road, paint: (pen: Pen) => void): Piece {
  return { box: boxAround(road.points, road.halfWidth + 60), paint };
}

/** The piece with nothing painted on those roads. */
export function clearOf(roads: Road[], out: number, piece: Piece): Piece {
  const paint = (pen: Pen) => {
    pen.save();
    for (const road of roads) {
      const outside = slab(0, 0, 1e7, 1e7);
      outside.addPath(road.band(out));
      pen.clip(outside, "evenodd");
    }
    piece.paint(pen);
    pen.restore();
  };
  return roads.length ? { box: piece.box, paint } : piece;
}

/** Lines along both edges, which stop at the mouth of another road. */
export function edgeLines(road: Road, paint: (pen: Pen, edge: Path2D) => void): Piece {
  const { edges } = road;
  const both = allRound(road, (pen) => {
    for (const edge of edges) paint(pen, edge);
  });
  return clearOf(road.others, -8, both);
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

/** A piece every `gap` along both edges, `out` beyond them, except where roads cross. */
export function alongEdges(
  road: Road,
  gap: number,
  out: number,
  paint: (pen: Pen, roll: Dice, n: number) => void,
): Piece[] {
  return [-1, 1].flatMap((side) =>
    road
      .spaced(side, out, gap)
      .flatMap((pose, n) =>
        [road, ...road.others].some((each) => each.covers(pose))
          ? []
          : [pieceAt(pose, gap + 20, (pen, roll) => paint(pen, roll, n))],
      ),
  );
}
