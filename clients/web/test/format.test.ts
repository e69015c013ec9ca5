import { expect, test } from "vitest";
import { clockTime, ordinal } from "../src/ui/format";

test("a time rounds up into the next minute, and is cut to the decimals asked for", () => {
  expect([59.9996, 83.456, null].map((time) => clockTime(time))).toEqual([
    "1:00.000",
    "1:23.456",
    "–",
  ]);
  expect(clockTime(9.99, 1)).toBe("0:09.9");
});

test("places past the twentieth have their own endings, and the teens do not", () => {
  const places = [1, 2, 3, 4, 11, 12, 13, 20, 21, 22, 23, 31, 32];
  expect(places.map((place) => ordinal(place)).join(" ")).toBe(
    "1st 2nd 3rd 4th 11th 12th 13th 20th 21st 22nd 23rd 31st 32nd",
  );
});
