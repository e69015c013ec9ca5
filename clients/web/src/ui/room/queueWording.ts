// What to tell people who have a seat, but no car in the next race.

import { modeOf } from "../../modes";
import { MAX_CARS, type RoomInfo } from "../../net/protocol";
import { ordinal, pluralise } from "../format";

type Queue = Pick<RoomInfo, "options" | "grid_size" | "queue">;

/** Names the limit that the grid has met. */
export function whyPeopleQueue({ options, grid_size }: Queue): string {
  const [mode, cars] = [modeOf(options), pluralise(grid_size, "car")];
  if (grid_size === MAX_CARS) return `A race holds ${cars}.`;
  if (grid_size === mode.most_cars) return `A ${mode.label.title.toLowerCase()} holds ${cars}.`;
  if (grid_size === options.max_cars) return `This room is set to ${cars} a race.`;
  return `This table has room for ${cars}.`;
}

/** Null for a seat that is in the next race. The wait is a forecast, since people come and go. */
export function placeInQueue(room: Queue, seat: number): string | null {
  const place = room.queue.indexOf(seat) + 1;
  if (!place) return null;
  const wait = Math.ceil(place / room.grid_size);
  const when = wait === 1 ? "in the race after next" : `after ${wait} more races`;
  return `${ordinal(place)} in the queue, and due ${when}.`;
}
