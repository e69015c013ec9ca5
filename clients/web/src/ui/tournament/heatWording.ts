// What a tournament's screens call its heats, and say of them.

import type { Bracket, Heat, LiveHeat, TournamentRound } from "../../net/protocol";

/** A heat, and where it is in the bracket. */
export interface PlacedHeat {
  heat: Heat;
  round: TournamentRound;
  /** Among its round's heats. */
  index: number;
}

export function findHeat({ rounds }: Bracket, code: string): PlacedHeat | undefined {
  return rounds
    .flatMap((round) => round.heats.map((heat, index) => ({ heat, round, index })))
    .find(({ heat }) => heat.code === code);
}

export function heatTitle(index: number, heatsInRound: number): string {
  return heatsInRound > 1 ? `Race ${index + 1}` : "The final";
}

export function fullHeatTitle({ round, index }: PlacedHeat): string {
  const count = round.heats.length;
  return count > 1 ? `${round.title}: race ${index + 1} of ${count}` : heatTitle(index, count);
}

/** `hasBots` is whether bots drive any of its cars, which the line then passes over. */
export function stakesOf({ round, heat }: PlacedHeat, hasBots: boolean): string {
  const isFinal = round.heats.length === 1;
  const best = heat.places > 1 ? `The first ${heat.places} go` : "The first goes";
  const stakes = isFinal ? "The winner is the champion" : `${best} through`;
  return hasBots ? `${stakes}, bots aside` : stakes;
}

/** A word or two on a heat that has no result yet. */
export function progressOf(live: LiveHeat | undefined, laps: number): string {
  if (live?.stage === "finished") return "Finished";
  if (live?.stage === "racing") return live.lap === null ? "Racing" : `Lap ${live.lap}/${laps}`;
  return live?.starts_in == null ? "Waiting" : `Starts in ${live.starts_in}`;
}
