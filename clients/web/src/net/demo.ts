import { decodeMulti } from "@msgpack/msgpack";
import { tablePath, type Venue } from "./api";
import { between } from "./between";
import { type RaceInfo, TICKS_PER_SECOND } from "./protocol";
import { readMessage, type Snapshot } from "./wire";

/** A recorded bot race, from just before the green light. */
export interface Demo {
  race: RaceInfo;
  /** The moment that many seconds in. It starts again at the end. */
  at(seconds: number): Snapshot;
}

export async function fetchDemo(venue: Venue): Promise<Demo> {
  const response = await fetch(tablePath(venue, "/demo"));
  if (!response.ok) throw new Error(response.statusText);
  const [race, ...rest] = [...decodeMulti(await response.arrayBuffer())].map(readMessage);
  const snapshots = (rest as Snapshot[]).filter(({ countdown }) => countdown < 0.3);
  const [first, second] = snapshots as [Snapshot, Snapshot];
  const apart = second.tick - first.tick;
  return {
    race: race as RaceInfo,
    at(seconds) {
      const place = ((seconds * TICKS_PER_SECOND) / apart) % (snapshots.length - 1);
      const [from, to] = snapshots.slice(Math.floor(place)) as [Snapshot, Snapshot];
      return { ...between(from, to, first.tick + place * apart), events: [] };
    },
  };
}
