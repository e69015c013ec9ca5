import { expect, test } from "vitest";
import type { RouteMedal } from "../src/net/protocol";
import { nextToDrive } from "../src/ui/medals/medalGrid";

/** The routes are named by their place in the grid. */
function next(medals: RouteMedal["medal"][], after?: string) {
  const routes = medals.map((medal, n) => ({ table: "desk", route: `${n}`, medal }) as RouteMedal);
  return nextToDrive(routes, after ? { table: "desk", route: after } : undefined)?.route;
}

test("the next route is the easiest of those with the least medal", () => {
  expect(next(["bronze", null, null])).toBe("1");
  expect(next(["silver", "gold", "bronze", "bronze"])).toBe("2");
  expect(next(["gold", "gold"])).toBeUndefined();
});

test("after a drive it is another route, and the grid goes round", () => {
  expect(next([null, null, null], "1")).toBe("2");
  expect(next([null, "gold", null], "2")).toBe("0");
  expect(next(["gold", null], "1")).toBeUndefined();
  expect(next([null, null], "not in the grid")).toBe("0");
});
