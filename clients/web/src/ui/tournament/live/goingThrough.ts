import { sorted } from "../../../arrays";
import type { LiveDriver, LiveHeat } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";

/**
 * The grid rows that go through as a snapshot stands. The server says how many do, who can, and who
 * goes behind the rest. Only the cars' places are taken from the snapshot, as it is newer.
 */
export function rowsGoingThrough({ drivers }: LiveHeat, snapshot: Snapshot): number[] {
  const placeOf = ({ racer }: LiveDriver) => snapshot.racers[racer]?.place ?? Infinity;
  const able = drivers.filter(({ may_go_on }) => may_go_on);
  return sorted(able, (a, b) => Number(a.stand_in) - Number(b.stand_in) || placeOf(a) - placeOf(b))
    .slice(0, drivers.filter(({ through }) => through).length)
    .map(({ racer }) => racer);
}

/** For a race against the clock, whose order is not that of the cars on the road. */
export function rowsLastSaidThrough({ drivers }: LiveHeat): number[] {
  return drivers.flatMap(({ through, racer }) => (through ? [racer] : []));
}
