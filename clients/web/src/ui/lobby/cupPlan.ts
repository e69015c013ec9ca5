// Which table each race of a room's cup is on, as the server will choose them.

import type { RoomOptions } from "../../net/protocol";
import { isGenerated } from "../generatedTables";

type Options = Pick<RoomOptions, "table" | "cup" | "cup_tables">;

/**
 * The next race is on the room's table, which may be a saved or generated one. A later race with
 * no table chosen is on the one that is `listed` after the last, or else on the first.
 */
export function cupPlan({ table, cup, cup_tables }: Options, done: number, listed: string[]) {
  const plan: string[] = [];
  for (let race = 0; race < cup; race++) {
    const following = listed[(listed.indexOf(plan[race - 1] ?? table) + 1) % listed.length];
    plan.push(race === done ? table : (cup_tables[race] ?? following ?? ""));
  }
  return plan;
}

/** `cup_tables` takes no saved table, so the first listed one holds its place. */
export function asCupTables(plan: string[], listed: string[]): string[] {
  const isTaken = (table: string) => listed.includes(table) || isGenerated(table);
  return plan.map((table) => (isTaken(table) ? table : (listed[0] ?? table)));
}
