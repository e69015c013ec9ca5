import { expect, test } from "vitest";
import type { RoomOptions } from "../src/net/protocol";
import { EVENINGS, eveningOf } from "../src/ui/lobby/evenings";
import { placeInQueue, whyPeopleQueue } from "../src/ui/room/queueWording";

function roomOf(grid_size: number, options: Partial<RoomOptions> = {}, queue: number[] = []) {
  return { grid_size, queue, options: { mode: "race", max_cars: 32, ...options } as RoomOptions };
}

test("each evening is known again from its options, and so is a longer cup of more teams", () => {
  expect(EVENINGS.map(({ options }) => eveningOf(options))).toEqual(EVENINGS);
  expect(eveningOf({ mode: "race", cup: 7, teams: 3 })?.name).toBe("teams");
  expect(eveningOf({ mode: "free_roam", cup: 1, teams: 0 })).toBeUndefined();
});

test.each([
  [roomOf(32), "A race holds 32 cars."],
  [roomOf(8, { mode: "duel" }), "This mode holds 8 cars."],
  [roomOf(6, { mode: "duel", max_cars: 6 }), "This room is set to 6 cars a race."],
  [roomOf(12, { max_cars: 20 }), "This table has room for 12 cars."],
])("a queue is put down to the limit that was met", (room, reason) => {
  expect(whyPeopleQueue(room)).toBe(reason);
});

test("a place in the queue says how many races there are to wait", () => {
  const room = roomOf(2, {}, [7, 5, 6]);
  expect([0, 5, 6].map((seat) => placeInQueue(room, seat))).toEqual([
    null,
    "You are 2nd in the queue, and due in the race after next.",
    "You are 3rd in the queue, and due after 2 more races.",
  ]);
  expect(placeInQueue(room, 6, "Ann")).toBe("Ann is 3rd in the queue, and due after 2 more races.");
});
