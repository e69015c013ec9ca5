import type { ReadonlySignal } from "@preact/signals";
import type {
  CupInfo,
  Ghosts,
  Laps,
  Moment,
  RacerLaps,
  Results,
  Round,
  Split,
  TrialStatus,
} from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";

/** What a screen needs to show a race, whether it is live or a replay. */
export interface RaceSource {
  readonly frames: {
    snapshotAt(nowMs: number, leading: boolean): Snapshot | undefined;
    /** Of a live race, the last few seconds' snapshots in order, to show a finish again. */
    readonly kept?: Snapshot[];
  };
  /** The grid rows of the cars that this page drives. */
  readonly myRows: ReadonlySignal<number[]>;
  readonly laps: ReadonlySignal<Laps | null>;
  readonly round: ReadonlySignal<Round | null>;
  /** Those reached so far, oldest first. */
  readonly moments: ReadonlySignal<Moment[]>;
  readonly results?: ReadonlySignal<Results | null>;
  /** By grid row, the time of the last sector finished by each of this page's cars. */
  readonly splits?: ReadonlySignal<Record<number, Split>>;
  /** By grid row, in a time trial. */
  readonly ghosts?: ReadonlySignal<Record<number, Ghosts>>;
  /** By grid row, the seconds behind the ghost in a time trial. */
  readonly gaps?: ReadonlySignal<(number | null)[]>;
  /** In a trial for one, which shows its own times to beat. */
  readonly trial?: ReadonlySignal<TrialStatus | null>;
  /** The cup that the race is part of. */
  readonly cup?: ReadonlySignal<CupInfo | null>;
}

/** A lap in which the car was carried cannot be its best. */
export function bestLap({ lap_times, carried_laps }: RacerLaps): number | null {
  const driven = lap_times.filter((_, lap) => !carried_laps.includes(lap));
  return driven.length ? Math.min(...driven) : null;
}

/** The race time at which a car began the lap it is on, or the one after `lapsDone`. */
export function lapStartTime(laps: Laps | null, row: number, lapsDone?: number): number {
  const { lap_times = [], lap_starts = [] } = laps?.racers[row] ?? {};
  const done = lap_times.slice(0, lapsDone);
  return lap_starts[done.length] ?? done.reduce((total, lap) => total + lap, 0);
}
