import { expect, test } from "vitest";
import { asCupTables, cupPlan } from "../src/ui/lobby/cupPlan";

const LISTED = ["breakfast", "bathroom", "desk"];

test("a cup goes round the listed tables from the room's, unless others are chosen", () => {
  const options = { table: "bathroom", cup: 3, cup_tables: [] };
  expect(cupPlan(options, 0, LISTED)).toEqual(["bathroom", "desk", "breakfast"]);
  const chosen = { ...options, cup_tables: ["desk", "desk", "desk"] };
  expect(cupPlan(chosen, 1, LISTED).slice(1)).toEqual(["bathroom", "desk"]);
});

test("a cup that starts on a generated table goes on to the first listed one", () => {
  const plan = cupPlan({ table: "surprise-7", cup: 3, cup_tables: [] }, 0, LISTED);
  expect(plan).toEqual(["surprise-7", "breakfast", "bathroom"]);
});

test("a generated table can be planned, and a saved one cannot", () => {
  const plan = ["upload-ab12", "surprise-7", "daily-2026-06-15", "desk"];
  expect(asCupTables(plan, LISTED)).toEqual(["breakfast", ...plan.slice(1)]);
});
