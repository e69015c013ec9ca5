import { describe, expect, test } from "vitest";
import { isJustAfterRace, notePress, startDriving, stopDriving } from "../src/access/carOrMenus";
import { type Direction, nearestToward } from "../src/access/nearest";
import { PadPresses } from "../src/access/padPresses";
import { RaceNews, resultNews, type Standing } from "../src/access/raceNews";
import type { RaceInfo, Results } from "../src/net/protocol";

/** Without the marks that isolate a value's direction. */
const plain = (text: string) => text.replace(/[\u2066-\u2069]/g, "");

describe("an arrow", () => {
  const box = (left: number, top: number, width = 80) => {
    return { left, top, right: left + width, bottom: top + 40 };
  };
  const boxes = {
    a: box(0, 0),
    b: box(100, 0),
    far: box(300, 0),
    aside: box(200, 50),
    wide: box(0, 150, 380),
  };
  type Name = keyof typeof boxes;

  test.each<[Name, Direction, Name | undefined]>([
    ["a", "right", "b"],
    ["b", "right", "far"],
    ["a", "down", "aside"],
    ["aside", "down", "wide"],
    ["wide", "up", "aside"],
    ["a", "left", undefined],
    ["wide", "right", undefined],
  ])("from %s, %s leads to %s", (from, direction, to) => {
    const names = Object.keys(boxes) as Name[];
    expect(nearestToward(boxes[from], direction, names, (name) => boxes[name])).toBe(to);
  });
});

describe("a pad", () => {
  const pad = (axes: number[], ...down: number[]) => ({
    axes,
    buttons: Array.from({ length: 16 }, (_, n) => ({ value: +down.includes(n) }) as GamepadButton),
  });

  test("repeats a held direction, but not A", () => {
    const presses = new PadPresses();
    const read = (ms: number) => presses.read(pad([0, 0], 0, 13), ms);
    expect([0, 400, 500, 550, 700].map(read)).toEqual([
      ["choose", "down"],
      [],
      ["down"],
      [],
      ["down"],
    ]);
    presses.stopRepeating();
    expect(read(9000)).toEqual([]);
  });

  test("takes a trembling stick as one press, and a pedal at rest as none", () => {
    const presses = new PadPresses();
    const all = [0, 0.7, 0.5, 0.7, 0.1, -0.7].flatMap((x, ms) => presses.read(pad([x, 1]), ms));
    expect(all).toEqual(["right", "left"]);
  });
});

test("after a race the menus wait for the pressing to stop, but not for ever", () => {
  startDriving();
  stopDriving(0);
  expect([1900, 2100].map(isJustAfterRace)).toEqual([true, false]);
  for (let ms = 0; ms < 6000; ms += 300) notePress(ms);
  expect([4900, 5100].map(isJustAfterRace)).toEqual([true, false]);
});

describe("a screen reader", () => {
  function heard(seconds: number, at: (second: number) => Partial<Standing>): string[] {
    const news = new RaceNews(4, 3);
    const usual = { countdown: 0, place: 4, lap: 1, finished: false, warning: "" };
    return Array.from({ length: seconds * 10 }, (_, n) =>
      news.next({ ...usual, ...at(n / 10) }, n * 100),
    ).flatMap((text) => (text ? plain(text) : []));
  }

  test("hears the start, the place, each lap and the finish once", () => {
    const race = (second: number) => ({
      countdown: Math.max(Math.ceil(3 - second), 0),
      lap: Math.min(1 + Math.floor(second / 20), 3),
      place: second < 30 ? 4 : 2,
      finished: second > 58,
    });
    expect(heard(60, race).join(" ")).toBe(
      "3 2 1 Go! You are 4th of 4. Lap 2 of 3. You are 2nd of 4. Last lap. You have finished.",
    );
  });

  test("is spared a close fight and a passing warning", () => {
    const fight = (second: number) => ({
      place: 1 + (Math.floor(second) % 2),
      warning: second % 4 < 1 || second > 20 ? "Wrong way!" : "",
    });
    expect(heard(30, fight)).toEqual(["Wrong way!"]);
  });

  test.each([
    ["race", 1, 9, "The race is over. You came 2nd of 2. Ada came first."],
    ["race", 0, 9, "The race is over. You came 1st of 2."],
    ["race", undefined, 9, "The race is over. Ada came first."],
    ["time_trial", 0, 9, "The race is over. You came 1st of 2. Your best lap was 0:09.000."],
    ["time_trial", 1, null, "The race is over."],
  ])("hears the result of a %s from row %s", (mode, row, best_lap, expected) => {
    const standings = ["Ada", "Bo"].map((name, racer) => ({
      name,
      racer,
      place: racer + 1,
      best_lap,
    }));
    const news = resultNews({ mode } as RaceInfo, { standings } as Results, row);
    expect(plain(news.join(" "))).toBe(expected);
  });
});
