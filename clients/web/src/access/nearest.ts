// Which of several boxes on the screen an arrow leads to.

export type Direction = "up" | "down" | "left" | "right";

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A step to the side counts this many times a step ahead. Rows matter more than columns. */
const SIDEWAYS_COST = { vertical: 0.3, horizontal: 6 };
/** Left and right keep to their row, unless the next box in it is this much further away. */
const LEAVING_ROW_PX = 200;
/** Of boxes that are as near as each other, the one that is best lined up wins. */
const OFF_CENTRE_COST = 0.01;
/** Neighbours may overlap by this much, as through rounding or a negative margin. */
const OVERLAP_PX = 6;

export function isVertical(direction: Direction): boolean {
  return direction === "up" || direction === "down";
}

/** A box's edges, turned so that the direction of travel is from `back` to `front`. */
function facing({ left, right, top, bottom }: Box, direction: Direction) {
  if (direction === "down") return { back: top, front: bottom, low: left, high: right };
  if (direction === "up") return { back: -bottom, front: -top, low: left, high: right };
  if (direction === "right") return { back: left, front: right, low: top, high: bottom };
  return { back: -right, front: -left, low: top, high: bottom };
}

function cost(from: Box, to: Box, direction: Direction): number {
  const [a, b] = [facing(from, direction), facing(to, direction)];
  const ahead = b.back - a.front;
  if (ahead < -OVERLAP_PX || b.front <= a.front) return Infinity;
  const aside = Math.max(b.low - a.high, a.low - b.high, 0);
  const weight = SIDEWAYS_COST[isVertical(direction) ? "vertical" : "horizontal"];
  const offCentre = Math.abs(b.low + b.high - a.low - a.high) / 2;
  const leavingRow = aside && !isVertical(direction) ? LEAVING_ROW_PX : 0;
  return Math.max(ahead, 0) + leavingRow + weight * aside + OFF_CENTRE_COST * offCentre;
}

function cheapest<T>(items: T[], costOf: (item: T) => number): T | undefined {
  const costs = items.map(costOf);
  const least = Math.min(...costs);
  return least < Infinity ? items[costs.indexOf(least)] : undefined;
}

export function nearestToward<T>(
  from: Box,
  direction: Direction,
  items: T[],
  boxOf: (item: T) => Box,
): T | undefined {
  return cheapest(items, (item) => cost(from, boxOf(item), direction));
}

/** The item whose middle is nearest to the middle of `from`, in any direction. */
export function nearestTo<T>(from: Box, items: T[], boxOf: (item: T) => Box): T | undefined {
  return cheapest(items, (item) => {
    const { left, right, top, bottom } = boxOf(item);
    return Math.hypot(left + right - from.left - from.right, top + bottom - from.top - from.bottom);
  });
}
