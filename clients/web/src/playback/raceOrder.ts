// A snapshot's grid rows, by the places that the server gave them.

import { sorted } from "../arrays";
import type { Snapshot } from "../net/wireFormat";

export function raceOrder({ racers }: Snapshot): number[] {
  return sorted([...racers.keys()], (a, b) => (racers[a]?.place ?? 0) - (racers[b]?.place ?? 0));
}

/** Without the cars that have forfeited, which are not drawn. */
export function orderOnTable(snapshot: Snapshot): number[] {
  return raceOrder(snapshot).filter((row) => !snapshot.racers[row]?.forfeited);
}

export function stillRacing(snapshot: Snapshot): number[] {
  return orderOnTable(snapshot).filter((row) => !snapshot.racers[row]?.finished);
}

/** The best placed car that is still racing or, once all have finished, the winner. */
export function leaderRow(snapshot: Snapshot): number {
  return stillRacing(snapshot)[0] ?? raceOrder(snapshot)[0] ?? 0;
}
