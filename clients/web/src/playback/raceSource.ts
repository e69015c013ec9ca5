import type { ReadonlySignal } from "@preact/signals";
import type { Ghosts, Laps, Results, Round, Split } from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";
import type { LeaderGaps } from "./leaderGaps";

export interface Moment {
  kind: "lead_change" | "comeback" | "item" | "jump" | "pile_up" | "photo_finish" | "round";
  tick: number;
  from_tick: number;
  to_tick: number;
  racers: number[];
  value: number;
  item: string | null;
}

/** What a screen needs to show a race, whether it is live or a replay. */
export interface RaceSource {
  readonly frames: { snapshotAt(nowMs: number, leading: boolean): Snapshot | undefined };
  /** The grid rows of the cars that this page drives. */
  readonly myRows: ReadonlySignal<number[]>;
  readonly laps: ReadonlySignal<Laps | null>;
  readonly round: ReadonlySignal<Round | null>;
  /** Those reached so far, oldest first. */
  readonly moments?: ReadonlySignal<Moment[]>;
  readonly results?: ReadonlySignal<Results | null>;
  /** By grid row, the time of the last sector finished by each of this page's cars. */
  readonly splits?: ReadonlySignal<Record<number, Split>>;
  /** By grid row, in a time trial. */
  readonly ghosts?: ReadonlySignal<Record<number, Ghosts>>;
  /** By grid row, the seconds behind the ghost in a time trial. */
  readonly gaps?: ReadonlySignal<(number | null)[]>;
  readonly leaderGaps?: LeaderGaps;
}

/** The race time at which a car began the lap it is on. */
export function lapStartTime(laps: Laps | null, row: number): number {
  const { lap_times = [], lap_starts = [] } = laps?.racers[row] ?? {};
  return lap_starts[lap_times.length] ?? lap_times.reduce((total, lap) => total + lap, 0);
}
