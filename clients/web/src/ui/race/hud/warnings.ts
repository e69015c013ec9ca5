import { t } from "@lingui/core/macro";
import { type RaceInfo, TICKS_PER_SECOND } from "../../../net/protocol";
import type { Racer } from "../../../net/wireFormat";

/** A car that is taken over drives itself for up to a second, which is nothing to warn of. */
const ROLLING_START_TICKS = 1.25 * TICKS_PER_SECOND;

/** What that car's driver must be told at that tick, if anything. */
export function warningFor(racer: Racer, race: RaceInfo, tick: number): string {
  const hasPeas = race.bodies.some(({ kind }) => kind === "pea");
  if (racer.out)
    return hasPeas
      ? t({
          message: "Out! Steer to aim a pea",
          comment: "A driver who is out of a duel's round may drop a pea on the others",
        })
      : t`Out of this round`;
  if (racer.auto && tick >= race.tick + ROLLING_START_TICKS)
    return t`A bot is driving. Steer to take over`;
  if (racer.falling || racer.held || racer.finished) return "";
  if (racer.astray) return t`Back to the road!`;
  if (racer.wrong_way) return t`Wrong way!`;
  return racer.near_edge
    ? t({ message: "Keep up!", comment: "To a driver who is about to drop off the shared screen" })
    : "";
}
