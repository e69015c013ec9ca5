import { lastWhere, sorted } from "../arrays";
import { isCrowded } from "../fieldSize";
import { type Moment, TICKS_PER_SECOND } from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";
import { CurrentShot, REWIND_SECONDS, type Shot } from "./currentShot";
import { type Fight, fightsIn } from "./fights";
import { orderOnTable, raceOrder, stillRacing } from "./raceOrder";

/** How long a shot must have lasted before the director leaves it for each kind of thing. */
const SHORTEST_SHOT_SECONDS = { runToLine: 2, flash: 2, incident: 3, decisiveFight: 3, fight: 6 };
/** Another fight must be this much better to be cut to. */
const CUT_MARGIN = 1.4;
/** In a crowded race, a fight is twice as dull once its cars have been followed for this long. */
const STALE_SECONDS = 10;
/** A flashing car is cut to so seldom that nobody can keep the camera. */
const FLASH_ONCE_IN_SECONDS = 45;
/** After these there is nothing left to see. A live moment may be 2 s old when it arrives. */
const FRESH_SECONDS = { mishap: 0.8, moment: 3.5 };
/** Down to this place, a spin or a fall is worth a cut whoever is driving. */
const FRONT_PLACES = 3;
/** A jump is over by the time that it is known, and the ends of races and rounds are on screen. */
const MOMENTS_WITH_SEQUELS: Moment["kind"][] = ["lead_change", "comeback", "item", "pile_up"];

/** What a director knows besides the snapshot. Cars are given by their grid rows. */
export interface Cues {
  flashing?: number[];
  moments?: Moment[];
  /** In a heat, the cars that would go through as it stands. */
  through?: number[];
  /** Whether that car is on its run to the finish. */
  isFinishing?(row: number): boolean;
}

/** A car to cut to, once the current shot has lasted that long. */
interface Claim {
  row: number;
  afterSeconds: number;
}

/** Chooses what a spectator sees. `claimOn` lists what it looks for, the most pressing first. */
export class Director {
  private readonly current = new CurrentShot();
  /** By grid row, the length of its shots so far, and when its flash last had one. */
  private shownSeconds: number[] = [];
  private flashCutAtSeconds: number[] = [];
  private mishap: { row: number; atSeconds: number } | undefined;

  shot(snapshot: Snapshot, cues: Cues = {}): Shot {
    const { current } = this;
    this.advance(snapshot);
    const order = orderOnTable(snapshot);
    if (snapshot.phase === "countdown") return { row: order[order.length >> 1] ?? 0, rival: null }; // most of the grid is then in shot

    const lastThrough = lastWhere(order, (row) => Boolean(cues.through?.includes(row)));
    const fights = this.bestFirst(fightsIn(snapshot, lastThrough), snapshot);
    this.noteMishaps(snapshot, lastThrough);
    const claim = current.isAtLine ? undefined : this.claimOn(snapshot, cues, fights, lastThrough);
    const hasCar = stillRacing(snapshot).includes(current.row ?? -1);
    if (claim && (!hasCar || current.seconds >= claim.afterSeconds)) {
      current.cutTo(claim.row);
      if (cues.flashing?.includes(claim.row) && this.mayFlash(claim.row, snapshot))
        this.flashCutAtSeconds[claim.row] = snapshot.time;
    }

    const row = current.row ?? order[0] ?? 0;
    const fight = fightOf(row, fights);
    return { row, rival: fight ? (fight.ahead === row ? fight.behind : fight.ahead) : null };
  }

  private advance(snapshot: Snapshot): void {
    const elapsed = this.current.advance(snapshot);
    const { row } = this.current;
    if (row !== undefined) this.shownSeconds[row] = (this.shownSeconds[row] ?? 0) + elapsed;
    if (elapsed < -REWIND_SECONDS)
      [this.shownSeconds, this.flashCutAtSeconds, this.mishap] = [[], [], undefined];
  }

  private claimOn(
    snapshot: Snapshot,
    { flashing = [], moments = [], isFinishing }: Cues,
    fights: Fight[],
    lastThrough: number | undefined,
  ): Claim | undefined {
    const racing = stillRacing(snapshot);
    const firstOf = (
      rows: (number | undefined)[],
      afterSeconds: number,
      test: (row: number) => boolean,
    ) => {
      const row = rows.find((each) => each !== undefined && racing.includes(each) && test(each));
      return row === undefined ? undefined : { row, afterSeconds };
    };
    const { runToLine, flash, incident } = SHORTEST_SHOT_SECONDS;
    const finishers = [raceOrder(snapshot)[0], lastThrough, this.current.row];
    return (
      firstOf(finishers, runToLine, (row) => Boolean(isFinishing?.(row))) ??
      firstOf(flashing, flash, (row) => this.mayFlash(row, snapshot)) ??
      firstOf(this.carsInIncidents(snapshot, moments, fights), incident, () => true) ??
      this.betterFight(fights, racing)
    );
  }

  private mayFlash(row: number, { time }: Snapshot): boolean {
    return time - (this.flashCutAtSeconds[row] ?? -Infinity) >= FLASH_ONCE_IN_SECONDS;
  }

  private noteMishaps(snapshot: Snapshot, lastThrough: number | undefined): void {
    for (const { kind, racer: row } of snapshot.events) {
      const racer = snapshot.racers[row ?? -1];
      if (row === null || !racer || (kind !== "spin" && kind !== "fall")) continue;
      const isPerson = racer.seat !== null && !isCrowded(snapshot);
      if (racer.place <= FRONT_PLACES || row === lastThrough || isPerson)
        this.mishap = { row, atSeconds: snapshot.time };
    }
  }

  /** The cars of what has just happened, the one to watch first. It may be on screen already. */
  private carsInIncidents(snapshot: Snapshot, moments: Moment[], fights: Fight[]): number[] {
    const { mishap, current } = this;
    const fresh = moments.filter(({ kind, tick }) => {
      const seconds = (snapshot.tick - tick) / TICKS_PER_SECOND;
      return seconds >= 0 && seconds < FRESH_SECONDS.moment && MOMENTS_WITH_SEQUELS.includes(kind);
    });
    const spun = mishap && snapshot.time - mishap.atSeconds < FRESH_SECONDS.mishap;
    const cars = [...(spun ? [mishap.row] : []), ...fresh.reverse().flatMap((each) => each.racers)];
    if (current.row !== undefined && cars.includes(current.row)) return [current.row];
    // Only trouble at the front is worth leaving a fight that decides the race.
    const isGripping = fightOf(current.row, fights)?.decisive;
    return cars.filter((row) => !isGripping || (snapshot.racers[row]?.place ?? 0) <= FRONT_PLACES);
  }

  /** With no fight anywhere, the leader. */
  private betterFight(fights: Fight[], [leader]: number[]): Claim | undefined {
    const [best] = fights;
    const { decisiveFight, fight } = SHORTEST_SHOT_SECONDS;
    if (!best) return leader === undefined ? undefined : { row: leader, afterSeconds: fight };
    const shown = fightOf(this.current.row, fights);
    if (shown && best.dullness * CUT_MARGIN >= shown.dullness) return undefined;
    return { row: best.behind, afterSeconds: best.decisive ? decisiveFight : fight };
  }

  private bestFirst(fights: Fight[], snapshot: Snapshot): Fight[] {
    const staled = fights.map((fight) => {
      const shown = (this.shownSeconds[fight.ahead] ?? 0) + (this.shownSeconds[fight.behind] ?? 0);
      const staleness = isCrowded(snapshot) ? 1 + shown / STALE_SECONDS : 1;
      return { ...fight, dullness: fight.dullness * staleness };
    });
    return sorted(staled, (a, b) => a.dullness - b.dullness);
  }
}

function fightOf(row: number | undefined, bestFirst: Fight[]): Fight | undefined {
  return bestFirst.find(({ ahead, behind }) => ahead === row || behind === row);
}
