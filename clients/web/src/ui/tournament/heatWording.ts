// What a tournament's screens call its heats, and say of them.

import { plural, t } from "@lingui/core/macro";
import type { Bracket, Heat, LiveHeat, TournamentRound } from "../../net/protocol";
import { roundTitle } from "../../serverText/names";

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
  return heatsInRound > 1
    ? t({
        message: `Race ${{ number: index + 1 }}`,
        comment: "Noun: a heat in the bracket. About 9 letters",
      })
    : t`The final`;
}

export function fullHeatTitle({ round, index }: PlacedHeat): string {
  const count = round.heats.length;
  return count > 1
    ? t`${{ round: roundTitle(round) }}: race ${{ number: index + 1 }} of ${count}`
    : heatTitle(index, count);
}

/** `hasBots` is whether bots drive any of its cars, which the line then passes over. */
export function stakesOf({ round, heat }: PlacedHeat, hasBots: boolean): string {
  if (round.heats.length === 1)
    return hasBots ? t`The winner is the champion, bots aside` : t`The winner is the champion`;
  const { places } = heat;
  return hasBots
    ? plural(places, {
        one: "The first goes through, bots aside",
        other: "The first # go through, bots aside",
      })
    : plural(places, { one: "The first goes through", other: "The first # go through" });
}

/** A word or two on a heat that has no result yet. */
export function progressOf(live: LiveHeat | undefined, laps: number): string {
  if (live?.stage === "finished")
    return t({ message: "Finished", comment: "A heat is over", context: "heat" });
  if (live?.stage === "racing")
    return live.lap === null
      ? t({ message: "Racing", comment: "A heat is under way", context: "heat" })
      : t`Lap ${{ lap: live.lap }}/${laps}`;
  return live?.starts_in == null
    ? t({ message: "Waiting", comment: "A heat has not started", context: "heat" })
    : t({
        message: `Starts in ${{ seconds: live.starts_in }}`,
        comment: "A heat's countdown. Keep it short",
      });
}
