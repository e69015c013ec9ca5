// Everything on the screen that never moves, as a list of things to paint in order.

import { type Box, boxAround, overlaps } from "../maths";
import type { TableDrawing } from "../net/protocol";
import { at, fill, oval, type Pen, slab, stroke } from "./paint";
import { Road } from "./road";

export interface Scenery {
  road: Road;
  bounds: Box;
  paint(pen: Pen, box: Box): void;
}

export function sceneryOf(table: TableDrawing): Scenery {
  const road = new Road(table);
  const middle = road.path();
  const kerbs = road.every(44, 2).flatMap((along, n) =>
    [-1, 1].map((side) => ({
      ...road.pose(along, side * (road.halfWidth + 6)),
      red: n % 2 === 0,
    })),
  );
  return {
    road,
    bounds: boxAround(road.points, road.halfWidth + 200),
    paint(pen, box) {
      pen.fillStyle = "#4f9d57";
      pen.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
      stroke(pen, middle, "#565b6b", 2 * road.halfWidth);
      for (const kerb of kerbs.filter((each) => overlaps(boxAround([each], 20), box))) {
        fill(pen, oval(kerb.x, kerb.y, 9), kerb.red ? "#e5484d" : "#fff6e3");
      }
      const { x, y, angle } = road.pose(0);
      at(pen, x, y, angle, () => fill(pen, slab(0, 0, 16, 2 * road.halfWidth), "#fff6e3"));
    },
  };
}
