import { last } from "../arrays";
import type { Pose, Road } from "../draw/table/roadGeometry";
import type { Laps } from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";
import { lapStartTime } from "./raceSource";

/** About four seconds of driving, but no more than this share of a short road. */
const STRETCH = { length: 1900, mostShare: 0.45, step: 50 };
const LEAST_SPEED = 80;
/** Until then a car of a one-lap race may still be on the grid, which lies on the stretch. */
const LEAST_LAP_SECONDS = 3;

/** The last of the road before the finish, so that a camera can be there before a car crosses. */
export class FinalStretch {
  private readonly poses: Pose[];

  constructor(
    private readonly road: Road,
    private readonly lapsToRace: number,
  ) {
    const finish = last(road.drawing.lines) ?? 0;
    const length = Math.min(STRETCH.length, STRETCH.mostShare * (road.to - road.from));
    this.poses = road
      .distancesEvery(STRETCH.step, finish - length, finish)
      .map((along) => road.pose(along));
  }

  /** Whether the car in that grid row is driving along it, on its last lap. */
  isFinishing({ racers, time }: Snapshot, laps: Laps | null, row: number): boolean {
    const [car, lapsDone] = [racers[row], laps?.racers[row]?.lap_times.length];
    if (!car || lapsDone === undefined || lapsDone < this.lapsToRace - 1) return false;
    // A live race's lap times come a little before the picture, so the last may be in already.
    if (lapsDone < this.lapsToRace && time - lapStartTime(laps, row) < LEAST_LAP_SECONDS)
      return false;
    return this.poses.some(
      ({ x, y, angle }) =>
        Math.hypot(car.x - x, car.y - y) < 1.5 * this.road.halfWidth + STRETCH.step &&
        car.vx * Math.cos(angle) + car.vy * Math.sin(angle) > LEAST_SPEED,
    );
  }
}
