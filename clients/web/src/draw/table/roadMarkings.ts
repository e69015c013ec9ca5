// What is painted on every road: the finish line, and arrows before sharp bends.

import type { Point } from "../../maths";
import { black, fill, rect, stroke } from "../canvasHelpers";
import type { Road } from "./roadGeometry";
import { pieceAt, type SceneryPiece } from "./sceneryPlacement";

const ARROW = "M-66-28H-8Q32-28 45 8L63 2L50 50L10 21L28 14Q19-10-8-10H-66Z";
const ARROW_RADIUS = 70;
const BEND_LENGTH = 520;
const SHARP_TURN_RADIANS = 0.75;
const WARNING_DISTANCE = 120;
const ARROW_SPACING = 800;

export function finishLine(road: Road, along: number): SceneryPiece {
  const half = road.halfWidthAt(along);
  const squares = Math.min(Math.max(Math.round(half / 10), 2), 60);
  const side = (2 * half) / squares;
  return pieceAt(road.pose(along), half + 2 * side, (ctx) => {
    stroke(ctx, rect(side, 0, 2 * side, 2 * half), black(0.3), 4);
    for (let n = 0; n < 2 * squares; n++) {
      const [column, row] = [n % 2, Math.floor(n / 2)];
      const square = rect((column + 0.5) * side, (row + 0.5) * side - half, side, side);
      fill(ctx, square, (column + row) % 2 ? "#fffaf0" : "#22232e");
    }
  });
}

/** An arrow where the road crosses itself would seem to tell cars to turn off there. */
function crossingTest(road: Road): (along: number) => boolean {
  const reach = road.halfWidth + ARROW_RADIUS;
  const places = road.distancesEvery(reach / 2).map((along) => ({ along, ...road.pose(along) }));
  return (along) => {
    const { x, y } = road.pose(along);
    return places.some((other) => {
      const apart = Math.abs(other.along - along);
      return (
        Math.abs(other.x - x) < reach &&
        Math.min(apart, Math.abs(road.drawing.length - apart)) > 4 * reach &&
        Math.hypot(other.x - x, other.y - y) < reach
      );
    });
  };
}

export function bendArrows(
  road: Road,
  style: string,
  covered: (point: Point) => boolean,
): SceneryPiece[] {
  const pieces: SceneryPiece[] = [];
  const isAtCrossing = crossingTest(road);
  let last = { along: -Infinity, side: 0 };
  for (const along of road.distancesEvery(40)) {
    const turn = road.turnBetween(along + WARNING_DISTANCE, along + WARNING_DISTANCE + BEND_LENGTH);
    const side = Math.sign(turn);
    const spacing = side === last.side ? ARROW_SPACING : ARROW_SPACING / 2;
    if (
      Math.abs(turn) < SHARP_TURN_RADIANS ||
      along - last.along < spacing ||
      along < WARNING_DISTANCE
    )
      continue;
    if (covered(road.pose(along)) || isAtCrossing(along)) continue;
    last = { along, side };
    pieces.push(
      pieceAt(road.pose(along), 110, (ctx) => {
        ctx.globalAlpha = 0.6;
        ctx.scale(1, side);
        fill(ctx, new Path2D(ARROW), style);
      }),
    );
  }
  return pieces;
}
