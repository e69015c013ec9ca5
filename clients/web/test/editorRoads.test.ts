import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Draft } from "../src/editor/draft";
import { inEditorWords, isClear } from "../src/editor/panel/problemWords";
import { PIT_LANE } from "../src/editor/table/branches";
import { distance } from "../src/editor/table/curve";
import { asEditable } from "../src/editor/table/editable";
import { changeStretch, MARKS } from "../src/editor/table/marks";
import { facingTraffic } from "../src/editor/table/ramps";
import { movePoint, setUsualWidth } from "../src/editor/table/roadShape";
import {
  addRoute,
  changeRouteAlone,
  curveOf,
  routeNames,
  routeOf,
} from "../src/editor/table/routes";
import { cutsMarks, setOpen } from "../src/editor/table/sprint";
import { STARTER_TABLE, type TableFile } from "../src/editor/table/tableFile";

const noStorage = { length: 0, getItem: () => null, setItem() {}, removeItem() {} };
vi.stubGlobal("window", { localStorage: noStorage, sessionStorage: noStorage });

const MAIN = { route: "main" };
const SHIPPED = ["slip-circuit", "bathroom", "breakfast", "desk", "sandpit"];
const LANE = [
  { x: 1550, y: 430 },
  { x: 1800, y: 100 },
  { x: 2300, y: 100 },
  { x: 2550, y: 380 },
];
const LAP = curveOf(STARTER_TABLE, MAIN).length;
const MARKED: TableFile = {
  ...STARTER_TABLE,
  surfaces: [
    { start: 50, end: 300, surface: "wet" },
    { start: 200, end: 900, surface: "sand" },
    { start: 3000, end: 3400, surface: "wax" },
  ],
  barriers: [{ start: Math.round(LAP - 2000), end: 700 }],
  timelines: [100, 4000, Math.round(LAP - 100)],
};

function shipped(name: string): TableFile {
  const path = `../../../racing_core/tables/shipped/${name}.json`;
  return JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
}

function drawing(kind: string, clicks = LANE, draft = new Draft()): Draft {
  draft.startBranch(kind);
  for (const at of clicks) draft.place(at);
  return draft;
}

/** As they are raced: a flag that is off is the same as none. */
function raced(table: TableFile, names = routeNames(table)) {
  return names.map((name) => ({ open: false, reverse: false, ...routeOf(table, name) }));
}

test.each([[LANE], [[...LANE].reverse()]])("a pit lane is whole before Done", (clicks) => {
  const draft = drawing(PIT_LANE, clicks);
  const before = draft.table.value;
  const [{ zones, centre }] = before.branches;
  expect(zones).toMatchObject([{ pit: true }]);
  expect(zones[0].end - zones[0].start).toBeGreaterThan(450);
  expect(centre.slice(1, -1).flat()).toEqual([1800, 100, 2300, 100]);
  draft.finishTool();
  expect(draft.table.value).toBe(before);
});

test("a branch that touches the road on its way goes on from the last click, also after undo", () => {
  const draft = drawing("shortcut", [...LANE].reverse());
  draft.place({ x: 0, y: 0 });
  draft.step("undo");
  draft.place({ x: 1200, y: 900 });
  expect(draft.table.value.branches[0].centre.map(([x]) => x)).toEqual([
    2550, 2300, 1800, 1550, 1200,
  ]);
});

test("each side road has a name of its own, and a second pit lane has a pit", () => {
  const draft = new Draft();
  for (const kind of ["shortcut", PIT_LANE, "shortcut", PIT_LANE])
    drawing(kind, LANE, draft).finishTool();
  expect(draft.table.value.branches.map(({ name, zones }) => [name, Boolean(zones)])).toEqual([
    ["shortcut", false],
    ["pit lane", true],
    ["shortcut 2", false],
    ["pit lane 2", true],
  ]);
});

test("a mark goes on the road that is clicked, whichever was chosen", () => {
  const draft = drawing(PIT_LANE);
  for (const at of [{ x: 3400, y: 1500 }, LANE[1]]) {
    draft.chooseTool(MARKS[0]);
    draft.place(at);
  }
  const { surfaces, branches } = draft.table.value;
  expect([surfaces.length, branches[0].surfaces.length]).toEqual([1, 1]);
});

test("undoing a road that is being drawn puts the tool down, and redo takes it up", () => {
  const route = new Draft();
  const [added, name] = addRoute(route.table.value);
  route.change(added);
  route.chooseRoad({ route: name });
  for (const at of LANE) route.place(at);
  for (const draft of [drawing("shortcut"), route]) {
    for (let n = 0; n <= LANE.length; n++) draft.step("undo");
    draft.place({ x: 0, y: 0 });
    expect([draft.tool.value, draft.table.value]).toEqual([null, STARTER_TABLE]);
    draft.step("redo");
    expect(draft.tool.value).toBe("road");
  }
});

test("a sprint keeps the parts of marks that lie between its lines, where they were", () => {
  const sprint = setOpen(MARKED, "main", true);
  const [loop, open] = [curveOf(MARKED, MAIN), curveOf(sprint, MAIN)];
  expect(sprint.surfaces.map(({ surface }) => surface)).toEqual(["sand", "wax"]);
  expect(distance(open.pointAt(sprint.surfaces[1].start), loop.pointAt(3000))).toBeLessThan(2);
  expect(sprint.barriers).toMatchObject([{ end: Math.round(open.length) }, { start: 0 }]);
  expect(sprint.timelines).toHaveLength(1);
  expect([MARKED, STARTER_TABLE].map((table) => cutsMarks(table, "main"))).toEqual([true, false]);
});

test("a loop gets its marks back, but for those that were changed on the sprint", () => {
  const sprint = setOpen(MARKED, "main", true);
  expect(setOpen(sprint, "main", false, [MARKED])).toEqual(MARKED);
  const edited = changeStretch(sprint, MAIN, "surfaces", 1, { surface: "kerb" });
  const [wet, sand, wax] = MARKED.surfaces;
  expect(setOpen(edited, "main", false, [MARKED, sprint])).toEqual({
    ...MARKED,
    surfaces: [wet, sand, { ...wax, surface: "kerb" }],
  });
});

test.each(SHIPPED)("Backwards and Sprint change one route of %s, and change it back", (name) => {
  const table = shipped(name);
  for (const route of routeNames(table)) {
    const others = routeNames(table).filter((each) => each !== route);
    const { open = false, reverse = false } = routeOf(table, route);
    const turned = changeRouteAlone(table, route, { reverse: !reverse });
    const opened = setOpen(table, route, !open);
    expect(raced(turned, [route])[0].reverse).toBe(!reverse);
    expect(raced(opened, [route])[0].open).toBe(!open);
    for (const changed of [turned, opened])
      expect(raced(changed, others)).toEqual(raced(table, others));
    expect(changeRouteAlone(turned, route, { reverse })).toEqual(table);
    expect(setOpen(opened, route, open, [table])).toEqual(table);
  }
});

test("the main road's width leaves a route with a road of its own alone", () => {
  const table = { ...STARTER_TABLE, routes: { same: {}, own: { centre: STARTER_TABLE.centre } } };
  const wide = setUsualWidth(table, MAIN, 400);
  expect(raced(wide).map(({ half_width }) => half_width)).toEqual([200, 200, undefined]);
});

test("a route's null survives opening and editing, and stands for none", () => {
  const table = asEditable({ ...MARKED, routes: { dry: { surfaces: null, barriers: [] } } });
  const moved = movePoint(table, MAIN, 2, { x: 3500, y: 500 }, 1);
  expect(moved.routes.dry).toEqual({ surfaces: null, barriers: [] });
  expect(routeOf(moved, "dry").surfaces).toBeUndefined();
});

test("a ramp points the way that the shown route is driven, unless it has a heading", () => {
  const table = { ...STARTER_TABLE, routes: { back: { reverse: true } } };
  const ramp = { shape: "rect", x: 2000, y: 400 } as const;
  expect(facingTraffic(table, "main", ramp)).toEqual(ramp);
  expect(facingTraffic(table, "back", ramp).angle).toBe(Math.PI);
  expect(facingTraffic(table, "back", { ...ramp, heading: 0 }).angle).toBeUndefined();
});

test("a table is not called ready while cars cannot get round", () => {
  const warning = (kind: string) =>
    ({ kind, severity: "warning", message: "", x: 0, y: 0, route: null }) as const;
  expect(isClear(20, [warning("opened_bend")])).toBe(true);
  expect([isClear(null, []), isClear(20, [warning("blocked")])]).toEqual([false, false]);
});

test.each([
  [
    "timelines[1] is 9; timelines are crossed in order",
    "Sector line 2 is 9; sector lines are crossed in order",
  ],
  ["routes.b: branches[0]: zones[0] runs from 5 to 5", "lane: Zone 1 runs from 5 to 5"],
  [
    "routes.b.branches[0].centre has 2 items; it must have at least 3 items",
    "lane: the road has 2 points; it must have at least 3",
  ],
  ["course.ramps[0].lift is 0; it must be above 0", "toast's lift is 0; it must be above 0"],
])("a problem names what the editor shows: %s", (message, text) => {
  const table: TableFile = {
    ...STARTER_TABLE,
    course: { ramps: [{ name: "toast", shape: "rect", x: 0, y: 0 }] },
    routes: { b: { branches: [{ name: "lane", centre: [] }] } },
  };
  const problem = {
    kind: "form",
    severity: "error",
    message,
    x: null,
    y: null,
    route: null,
  } as const;
  expect(inEditorWords(table, { ...problem, routes: [] }, "main").text).toBe(text);
});
