import type { Snapshot } from "../net/wireFormat";

/** A car that has finished is held for this long, so that it is seen to cross the line. */
const AFTER_LINE_SECONDS = 2.5;
/** Time going back by less than this is only a driver's lead being corrected. */
export const REWIND_SECONDS = 0.25;

/** The grid row to follow and, if it is in a fight, the other car's. */
export interface Shot {
  row: number;
  rival: number | null;
}

/** The car that a camera is on, and for how long it has been. Time may jump, as in a replay. */
export class CurrentShot {
  row: number | undefined;
  private cutAtSeconds = 0;
  private racingAtSeconds = 0;
  private nowSeconds = 0;

  get seconds(): number {
    return this.nowSeconds - this.cutAtSeconds;
  }

  /** Whether its car has only just finished. */
  get isAtLine(): boolean {
    const since = this.nowSeconds - this.racingAtSeconds;
    return this.row !== undefined && since > 0 && since < AFTER_LINE_SECONDS;
  }

  /** Returns the seconds since the last call. If time has gone back, the shot is dropped. */
  advance({ time, racers }: Snapshot): number {
    const elapsed = time - this.nowSeconds;
    this.nowSeconds = time;
    if (elapsed < -REWIND_SECONDS) this.row = undefined;
    if (!racers[this.row ?? -1]?.finished) this.racingAtSeconds = time;
    return elapsed;
  }

  cutTo(row: number): void {
    if (row !== this.row) [this.row, this.cutAtSeconds] = [row, this.nowSeconds];
    this.racingAtSeconds = this.nowSeconds;
  }
}
