import { afterEach, expect, test, vi } from "vitest";
import { addDays, dateOf, dayInWords, generatedLabel } from "../src/ui/generatedTables";

afterEach(() => vi.unstubAllEnvs());

test("days are counted across a leap day and a new year", () => {
  expect(addDays("2028-03-01", -1)).toBe("2028-02-29");
  expect(addDays("2026-12-25", 12)).toBe("2027-01-06");
});

test("only a real day's table has a date", () => {
  const names = ["daily-2026-06-15", "daily-2026-02-30", "daily-2026-13-01", "my-2026-06-15"];
  expect(names.map(dateOf)).toEqual(["2026-06-15", undefined, undefined, undefined]);
});

test("a day reads the same west of Greenwich", () => {
  vi.stubEnv("TZ", "Pacific/Honolulu");
  expect(dayInWords("2026-06-15")).toContain("15");
});

test("a generated table is named in words, and no other is", () => {
  expect(["surprise-41", "desk"].map(generatedLabel)).toEqual(["Surprise table 41", undefined]);
});
