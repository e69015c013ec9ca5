// Which cars are racing one another closely, and how well each such fight is worth watching.

import { SMALL_FIELD } from "../fieldSize";
import type { Racer, Snapshot } from "../net/wireFormat";
import { orderOnTable } from "./raceOrder";

const FIGHT_DISTANCE = 320;
const FIGHT_SECONDS = 1.5;
const PLACE_WEIGHT = 0.2;
const PERSON_WEIGHT = 0.6;
const DECISIVE_WEIGHT = 0.55;

/** Two cars that are next to each other in the order and on the road, by their grid rows. */
export interface Fight {
  ahead: number;
  behind: number;
  /** Whether it is for the lead, or for the last place that goes through. */
  decisive: boolean;
  /** Lower for cars that are closer, further up the order, or driven by people. */
  dullness: number;
}

/** Among the cars that are still racing. `lastThrough` is the row of the last to go through. */
export function fightsIn(snapshot: Snapshot, lastThrough?: number): Fight[] {
  const order = orderOnTable(snapshot);
  return order.slice(1).flatMap((behind, n) => {
    const ahead = order[n] as number;
    const [first, second] = [ahead, behind].map((row) => snapshot.racers[row]) as [Racer, Racer];
    const distance = Math.hypot(first.x - second.x, first.y - second.y);
    // Two stretches of road may lie side by side, so the cars must be close in time too.
    const seconds = (second.gap ?? 0) - (first.gap ?? 0);
    if (first.finished || second.finished || distance > FIGHT_DISTANCE || seconds > FIGHT_SECONDS)
      return [];
    const decisive = n === 0 || ahead === lastThrough;
    const placeOfEight = first.place * Math.min(SMALL_FIELD / order.length, 1);
    const stakes = decisive ? DECISIVE_WEIGHT : 1 + PLACE_WEIGHT * placeOfEight;
    const people = [first, second].filter(({ seat }) => seat !== null).length;
    return [
      { ahead, behind, decisive, dullness: (distance + 60) * stakes * PERSON_WEIGHT ** people },
    ];
  });
}
