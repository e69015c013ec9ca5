// What to tell people who have a seat, but no car in the next race.

import { plural, selectOrdinal, t } from "@lingui/core/macro";
import { modeOf } from "../../modes";
import { MAX_CARS, type RoomInfo } from "../../net/protocol";

type Queue = Pick<RoomInfo, "options" | "grid_size" | "queue">;

/** Names the limit that the grid has met. */
export function whyPeopleQueue({ options, grid_size: cars }: Queue): string {
  if (cars === MAX_CARS)
    return plural(cars, { one: "A race holds # car.", other: "A race holds # cars." });
  if (cars === modeOf(options).most_cars)
    return plural(cars, { one: "This mode holds # car.", other: "This mode holds # cars." });
  if (cars === options.max_cars)
    return plural(cars, {
      one: "This room is set to # car a race.",
      other: "This room is set to # cars a race.",
    });
  return plural(cars, {
    one: "This table has room for # car.",
    other: "This table has room for # cars.",
  });
}

/**
 * Said of `name`, or else to the reader. Null for a seat that is in the next race. The wait is a
 * forecast, since people come and go.
 */
export function placeInQueue(room: Queue, seat: number, name?: string): string | null {
  const place = room.queue.indexOf(seat) + 1;
  if (!place) return null;
  const races = Math.ceil(place / room.grid_size);
  if (name === undefined)
    return races === 1
      ? t`You are ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} in the queue, and due in the race after next.`
      : t`You are ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} in the queue, and due after ${plural(races, { one: "# more race", other: "# more races" })}.`;
  return races === 1
    ? t`${name} is ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} in the queue, and due in the race after next.`
    : t`${name} is ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} in the queue, and due after ${plural(races, { one: "# more race", other: "# more races" })}.`;
}
