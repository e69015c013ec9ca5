import { sorted } from "../arrays";
import type { Racer, Snapshot } from "../net/wireFormat";

const SHORTEST_SHOT_SECONDS = 6;
const FIGHT_DISTANCE = 320;
/** Another fight must be this much better to be cut to. */
const CUT_MARGIN = 1.4;
const PLACE_WEIGHT = 0.2;
const PERSON_WEIGHT = 0.6;

/** The grid row to follow and, if it is in a fight, the row that it is chasing. */
export interface Shot {
  row: number;
  chasing: number | null;
}

/** Chooses what a spectator sees: the closest fight, or else the leader. */
export class Director {
  private row: number | undefined;
  private cutAtSeconds = 0;

  shot({ racers, time }: Snapshot): Shot {
    const running = [...racers.keys()].filter((row) => !racers[row]?.finished);
    const order = sorted(running, (a, b) => racerAt(racers, a).place - racerAt(racers, b).place);
    const fights = order.slice(1).flatMap((row, n) => {
      const chasing = order[n] as number;
      const dullness = dullnessOf(racerAt(racers, row), racerAt(racers, chasing));
      return dullness < Infinity ? [{ row, chasing, dullness }] : [];
    });
    const [best] = sorted(fights, (a, b) => a.dullness - b.dullness);
    const fightOf = (row: number | undefined) =>
      fights.find((fight) => fight.row === row) ?? fights.find(({ chasing }) => chasing === row);

    const gone = this.row === undefined || !order.includes(this.row);
    const heldLongEnough = time - this.cutAtSeconds >= SHORTEST_SHOT_SECONDS;
    const current = fightOf(this.row);
    const outdone = !current || (best && best.dullness * CUT_MARGIN < current.dullness);
    const wanted = best?.row ?? order[0] ?? this.row ?? 0;
    if ((gone || (heldLongEnough && outdone)) && wanted !== this.row)
      [this.row, this.cutAtSeconds] = [wanted, time];

    const row = this.row ?? 0;
    return { row, chasing: fights.find((fight) => fight.row === row)?.chasing ?? null };
  }
}

function racerAt(racers: Racer[], row: number): Racer {
  return racers[row] as Racer;
}

/** Lower for cars that are closer, further up the order, or driven by people. */
function dullnessOf(behind: Racer, ahead: Racer): number {
  const distance = Math.hypot(behind.x - ahead.x, behind.y - ahead.y);
  // Two stretches of road may lie side by side, so the cars must be near the same checkpoint too.
  const sameStretch = ahead.gate === 0 || [0, 1].includes(ahead.gate - behind.gate);
  if (distance > FIGHT_DISTANCE || !sameStretch) return Infinity;
  const people = [behind, ahead].filter(({ seat }) => seat !== null).length;
  return (distance + 60) * (1 + PLACE_WEIGHT * ahead.place) * PERSON_WEIGHT ** people;
}
