// Simpler ways than the director's to choose a car. Each sees its car over the line.

import type { Snapshot } from "../net/wireFormat";
import { CurrentShot, type Shot } from "./currentShot";
import { leaderRow, stillRacing } from "./raceOrder";

/** Cars side by side swap the lead many times, and both are in the picture. */
const SIDE_BY_SIDE = { gapSeconds: 0.3, shortestShotSeconds: 2 };
const TURN_SECONDS = 10;

/** Follows the best placed of the cars that are still racing. */
export class LeaderFollower {
  private readonly current = new CurrentShot();

  shot(snapshot: Snapshot): Shot {
    const { current } = this;
    current.advance(snapshot);
    const [leader] = stillRacing(snapshot);
    const car = snapshot.racers[current.row ?? -1];
    const alongside = car?.finished === false && (car.gap ?? Infinity) < SIDE_BY_SIDE.gapSeconds;
    const held = alongside && current.seconds < SIDE_BY_SIDE.shortestShotSeconds;
    if (leader !== undefined && !held && !current.isAtLine) current.cutTo(leader);
    return { row: current.row ?? leaderRow(snapshot), rival: null };
  }
}

/** Follows each car in turn, for a race against the clock, in which no car fights another. */
export class TurnFollower {
  private readonly current = new CurrentShot();

  shot(snapshot: Snapshot, isFinishing: (row: number) => boolean): Shot {
    const { current } = this;
    current.advance(snapshot);
    const racing = [...snapshot.racers.keys()].filter((row) => !snapshot.racers[row]?.finished);
    const shown = current.row ?? -1;
    const held = racing.includes(shown) && (current.seconds < TURN_SECONDS || isFinishing(shown));
    const next = racing.find((row) => row > shown) ?? racing[0];
    if (next !== undefined && !held && !current.isAtLine) current.cutTo(next);
    return { row: current.row ?? 0, rival: null };
  }
}
