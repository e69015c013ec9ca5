// A heat's drivers in order, as the bracket, a result and the list of other heats all show them.

import { plural, t } from "@lingui/core/macro";
import { modeOf } from "../../modes";
import type { Bracket, Heat, HeatDriver, LiveHeat } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { clockTime } from "../format";
import { CarBadge } from "../widgets/CarBadge";
import { HelpBadge } from "../widgets/HelpBadge";
import { StandIn } from "../widgets/StandIn";

export interface HeatLine {
  driver: HeatDriver;
  /** "chasing" is outside the places that go through, in a race that is still on. */
  state: "through" | "chasing" | "out" | "here" | "awaited";
  place?: number | null;
  color?: string | null;
  /** Whether a bot has driven most of the race. */
  standIn?: boolean;
  outcome?: string;
}

export function linesOf(bracket: Bracket, heat: Heat, live?: LiveHeat): HeatLine[] {
  if (heat.over) return heat.drivers.map((driver) => resultLine(bracket, driver));
  if (!live || live.stage === "waiting")
    return heat.drivers.map((driver) => {
      if (driver.withdrawn) return resultLine(bracket, driver);
      return { driver, state: live?.present.includes(driver.id) ? "here" : "awaited" };
    });
  const racing = live.drivers.flatMap(({ entrant, place, color, through, stand_in }) => {
    const driver = heat.drivers.find(({ id }) => id === entrant);
    const state = through ? "through" : driver?.withdrawn ? "out" : "chasing";
    return driver ? [{ driver, state, place, color, standIn: stand_in } satisfies HeatLine] : [];
  });
  const absent = heat.drivers.filter((driver) => !racing.some((line) => line.driver === driver));
  return [...racing, ...absent.map((driver) => resultLine(bracket, driver))];
}

function resultLine(bracket: Bracket, driver: HeatDriver): HeatLine {
  const { through, place, color, stand_in } = driver;
  const outcome = outcomeOf(bracket, driver);
  return { driver, state: through ? "through" : "out", place, color, standIn: stand_in, outcome };
}

/** What decided their place, or why they have none. */
export function outcomeOf(bracket: Bracket, driver: HeatDriver): string {
  const { place, finish_time, best_lap, points, withdrawn } = driver;
  if (place === null)
    return withdrawn
      ? t({
          message: "Withdrew",
          comment: "In place of a time: left the tournament. About 12 letters",
        })
      : t({ message: "No show", comment: "In place of a time: did not come. About 12 letters" });
  if (!modeOf(bracket).laps)
    return points === null
      ? ""
      : t({
          message: plural(points, { one: "# round", other: "# rounds" }),
          comment: "Rounds won in a duel",
        });
  const time = modeOf(bracket).against_clock ? (best_lap ?? finish_time) : finish_time;
  return time === null
    ? t({ message: "Unfinished", comment: "In place of a time: did not finish. About 12 letters" })
    : clockTime(time, 2);
}

/** The index of the last of those who go through, or -1. */
export function lastThrough(lines: HeatLine[]): number {
  return lines.map(({ state }) => state).lastIndexOf("through");
}

/** The marks that the results screen gives for steering help and for a stand-in. */
export function Marks({ driver, standIn }: Pick<HeatLine, "driver" | "standIn">) {
  return (
    <>
      <HelpBadge assisted={driver.assisted} />
      <StandIn share={driver.stand_in_share} />
      {standIn && !driver.stand_in_share && (
        <span class="badge" title={t`A bot has driven most of this car's race`}>
          {t`Bot`}
        </span>
      )}
    </>
  );
}

interface Props {
  lines: HeatLine[];
  you: number | null;
  /** The indexes of the lines to show, if not all. */
  only?: number[];
}

export function HeatLines({ lines, you, only }: Props) {
  const cut = lastThrough(lines);
  return (
    <ol class="heat-lines">
      {lines.map((line, index) => {
        if (only && !only.includes(index)) return null;
        const { driver, state, place, color, outcome } = line;
        const classes = [state, index === cut && "last-through", driver.id === you && "mine"];
        return (
          <li key={driver.id} class={classes.filter(Boolean).join(" ")}>
            {state === "here" || state === "awaited" ? (
              <i
                role="img"
                aria-label={
                  state === "here"
                    ? t({
                        message: "here",
                        comment: "Read out: this driver has come to their heat",
                      })
                    : t`not here yet`
                }
              />
            ) : (
              <b>{place ?? "–"}</b>
            )}
            {color && <CarBadge color={color} />}
            <bdi>{personName(driver.name)}</bdi>
            {driver.id === you && <span class="badge">{t`You`}</span>}
            <Marks {...line} />
            {state === "through" && (
              <span
                class="through-mark"
                role="img"
                aria-label={t({
                  message: "goes through",
                  comment: "Read out: this driver is in a place that leads to the next round",
                })}
              />
            )}
            {outcome && <span class={place ? "outcome time" : "outcome"}>{outcome}</span>}
          </li>
        );
      })}
    </ol>
  );
}
