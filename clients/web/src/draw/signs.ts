// What is painted on every road: the line, and arrows before the bends.

import type { Point } from "../maths";
import { black, fill, slab, stroke } from "./paint";
import type { Road } from "./road";
import { type Piece, pieceAt } from "./themes/theme";

const ARROW = "M-66-28H-8Q32-28 45 8L63 2L50 50L10 21L28 14Q19-10-8-10H-66Z";
const BEND_LENGTH = 520;
const BLIND_TURN = 0.75;
const NOTICE = 120;
const ARROWS_APART = 800;

export function finishLine(road: Road, along: number): Piece {
  const half = road.halfWidthAt(along);
  const squares = Math.min(Math.max(Math.round(half / 10), 2), 60);
  const side = (2 * half) / squares;
  return pieceAt(road.pose(along), half + 2 * side, (pen) => {
    stroke(pen, slab(side, 0, 2 * side, 2 * half), black(0.3), 4);
    for (let n = 0; n < 2 * squares; n++) {
      const [column, row] = [n % 2, Math.floor(n / 2)];
      const square = slab((column + 0.5) * side, (row + 0.5) * side - half, side, side);
      fill(pen, square, (column + row) % 2 ? "#fffaf0" : "#22232e");
    }
  });
}

export function arrows(road: Road, ink: string, covered: (point: Point) => boolean): Piece[] {
  const pieces: Piece[] = [];
  let last = { along: -Infinity, side: 0 };
  for (const along of road.every(40)) {
    const turn = road.turn(along + NOTICE, along + NOTICE + BEND_LENGTH);
    const side = Math.sign(turn);
    const apart = side === last.side ? ARROWS_APART : ARROWS_APART / 2;
    if (Math.abs(turn) < BLIND_TURN || along - last.along < apart || along < NOTICE) continue;
    if (covered(road.pose(along))) continue;
    last = { along, side };
    pieces.push(
      pieceAt(road.pose(along), 110, (pen) => {
        pen.globalAlpha = 0.6;
        pen.scale(1, side);
        fill(pen, new Path2D(ARROW), ink);
      }),
    );
  }
  return pieces;
}
