import { readFileSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { Draft } from "../src/editor/draft";
import { mergeProblems } from "../src/editor/draftCheck";
import { allDrafts, readDraft } from "../src/editor/draftStore";
import { PIT_LANE } from "../src/editor/table/branches";
import { distance } from "../src/editor/table/curve";
import { asEditable } from "../src/editor/table/editable";
import { MARKS } from "../src/editor/table/marks";
import { movePoint, setWidth, splicePoint } from "../src/editor/table/roadShape";
import { addRoute, curveOf, removeRoute, roadOf, routeNames } from "../src/editor/table/routes";
import { nudged, selectables } from "../src/editor/table/selection";
import { setOpen } from "../src/editor/table/sprint";
import { BLANK_TABLE, STARTER_TABLE, type TableFile } from "../src/editor/table/tableFile";

const SLIP: TableFile = JSON.parse(
  readFileSync(
    new URL("../../../racing_core/tables/shipped/slip-circuit.json", import.meta.url),
    "utf8",
  ),
);

class MemoryStorage {
  items = new Map<string, string>();
  get length() {
    return this.items.size;
  }
  key = (n: number) => [...this.items.keys()][n];
  getItem = (key: string) => this.items.get(key) ?? null;
  setItem = (key: string, value: string) => this.items.set(key, value);
  removeItem = (key: string) => this.items.delete(key);
}

const browser = { localStorage: new MemoryStorage(), sessionStorage: new MemoryStorage() };
vi.stubGlobal("window", browser);
beforeEach(() => {
  browser.localStorage = new MemoryStorage();
  browser.sessionStorage = new MemoryStorage();
});

function markPlaces(table: TableFile) {
  const key = { route: "grand-prix" };
  const { surfaces = [], barriers = [], timelines = [] } = roadOf(table, key);
  const distances = [...surfaces, ...barriers].flatMap(({ start, end }) => [start, end]);
  return [...distances, ...timelines].map((along) => curveOf(table, key).pointAt(along));
}

const MAIN = { route: "main" };
const [X, Y] = SLIP.centre[8] as [number, number];

test.each([
  ["a point is dragged", movePoint(SLIP, MAIN, 8, { x: X, y: Y - 500 }, 2)],
  ["a point is added", splicePoint(SLIP, MAIN, 8, { x: X, y: Y - 500 })],
  ["the first point is deleted", splicePoint(SLIP, MAIN, 0)],
])("what lies along a shared road stays on its corner when %s", (_, changed) => {
  const [before, after] = [markPlaces(SLIP), markPlaces(changed)];
  expect(before.length).toBeGreaterThan(16);
  for (const [n, place] of before.entries()) expect(distance(place, after[n])).toBeLessThan(3);
  expect(changed.routes["grand-prix"].widths).toHaveLength(changed.centre.length);
  expect(changed.routes["kart-track"]).toEqual(SLIP.routes["kart-track"]);
});

test("a pit lane's ends move with the road", () => {
  const key = { route: "grand-prix" };
  const [x, y] = roadOf(SLIP, { ...key, branch: 0 }).centre[0];
  const index = SLIP.centre.findIndex((point) => Math.hypot(point[0] - x, point[1] - y) < 60);
  const moved = movePoint(SLIP, key, index, { x, y: y - 300 }, 6);
  const [endX, endY] = roadOf(moved, { ...key, branch: 0 }).centre[0];
  const [curve, end] = [curveOf(moved, key), { x: endX, y: endY }];
  expect(endY).toBeLessThan(y - 200);
  expect(distance(curve.pointAt(curve.nearestDistance(end)), end)).toBeLessThan(3);
});

test("false and null stand for a default, and other shapes are left to the server", () => {
  expect(asEditable({ ...STARTER_TABLE, widths: false, banks: null })).toEqual(STARTER_TABLE);
  for (const wrong of [{ centre: "a" }, { Centre: [] }, { centre: [], course: { pits: [1] } }])
    expect(asEditable(wrong)).toBeUndefined();
});

test("a problem that routes share is listed once", () => {
  const bend = (route: string, x: number) =>
    ({
      severity: "warning",
      kind: "bend",
      message: `route ${route}: at ${x}`,
      x,
      y: 0,
      route,
    }) as const;
  const merged = mergeProblems([bend("main", 0), bend("main", 900), bend("back", 30)]);
  expect(merged.map(({ message, routes }) => [message, routes])).toEqual([
    ["at 0", ["main", "back"]],
    ["at 900", ["main"]],
  ]);
});

test("a browser that will not store the draft is reported", () => {
  const draft = new Draft();
  browser.localStorage.setItem = () => {
    throw new Error("full");
  };
  draft.place({ x: 0, y: 0 });
  draft.change({ ...STARTER_TABLE, title: "Mine" });
  expect([draft.file.storageFailed.value, draft.table.value.title]).toEqual([true, "Mine"]);
});

function edit(draft: Draft, random: () => number) {
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const [table, road] = [draft.table.value, draft.road.value];
  const at = { x: 4000 * random(), y: 2500 * random() };
  const thing = pick(selectables(table, road));
  pick([
    () => draft.place(at),
    () => draft.place(at),
    () => draft.chooseTool(pick(MARKS)),
    () => draft.finishTool(),
    () => draft.startBranch(PIT_LANE),
    () => thing && draft.change(nudged(table, road, thing, { x: 90, y: -40 })[0]),
    () => {
      draft.select(thing ?? null);
      draft.deleteSelection();
    },
    () => draft.change(setWidth(table, road, 0, 300)),
    () => draft.change(setOpen(table, road.route, random() < 0.5)),
    () => draft.change(addRoute(table, pick([undefined, road.route]))[0]),
    () => draft.change(removeRoute(table, road.route)),
    () => draft.chooseRoad({ route: pick(routeNames(table)) }),
    () => draft.step("undo"),
    () => draft.step("redo"),
  ])();
}

test.each([...Array(30).keys()])(
  "no run of edits, reloads and tabs loses a draft: seed %i",
  (seed) => {
    let state = seed + 1;
    const random = () => {
      state = (state * 48271) % 2147483647;
      return (state % 10007) / 10007;
    };
    const tabs = [0, 1].map(() => ({ session: new MemoryStorage(), draft: new Draft() }));
    for (let step = 0; step < 120; step++) {
      const [tab, act] = [tabs[Math.floor(2 * random())], random()];
      browser.sessionStorage = tab.session;
      const [stored, shown] = [allDrafts(), tab.draft.file.stored.value];
      const undo = tab.draft.file.history.value.undo;
      if (act < 0.1) {
        tab.draft.file.rememberForReturn(); // a reload, or a test drive and back
        tab.draft = new Draft();
        if (readDraft(shown.id)) {
          expect(tab.draft.file.stored.value.id).toBe(shown.id);
          expect(tab.draft.file.history.value.undo).toEqual(undo);
        }
      } else if (act < 0.2) tab.draft.file.followOtherTab();
      else if (act < 0.24) tab.draft.create(random() < 0.5 ? BLANK_TABLE : STARTER_TABLE);
      else if (act < 0.28 && stored.length)
        tab.draft.open(stored[Math.floor(random() * stored.length)].id);
      else {
        edit(tab.draft, random);
        const { id, table } = tab.draft.file.stored.value;
        if (table !== shown.table) expect(readDraft(id)?.table).toEqual(table);
      }
      // Only a tab that was showing a draft's latest state may have written over it.
      for (const each of stored)
        if (each.id !== shown.id || each.changedAtMs !== shown.changedAtMs)
          expect(readDraft(each.id)).toEqual(each);
    }
  },
);

function retitle(draft: Draft, title: string, gesture?: string) {
  draft.change({ ...draft.table.value, title }, gesture);
}

function reloaded(draft: Draft): Draft {
  draft.file.rememberForReturn();
  return new Draft();
}

test("a draft that is not open can be undone after a reload", () => {
  const before = new Draft();
  retitle(before, "One");
  retitle(before, "Two");
  const { id } = before.file.stored.value;
  before.create(SLIP);
  const after = reloaded(reloaded(before));
  after.open(id);
  after.step("undo");
  expect(after.table.value.title).toBe("One");
});

test("another tab undoes a drag as one step, and a save as none", () => {
  const first = new Draft();
  retitle(first, "Start");
  const second = new Draft();
  for (let move = 0; move < 29; move++) {
    retitle(first, `Move ${move}`, "drag");
    second.file.followOtherTab();
  }
  first.file.link(first.file.stored.value.id, { savedAs: "upload-1" }, first.table.value);
  second.file.followOtherTab();
  expect(second.table.value.title).toBe("Move 28");
  expect(second.file.history.value.undo.map(({ title }) => title)).toEqual(["Start"]);
});

test("a draft that another tab changed after it was listed opens as it is, and does not fork", () => {
  const first = new Draft();
  retitle(first, "Old");
  const second = new Draft();
  const [{ id }] = second.file.all();
  second.create(SLIP);
  retitle(first, "New");
  second.open(id);
  expect(second.table.value.title).toBe("New");
  retitle(second, "Newer");
  expect(allDrafts()).toHaveLength(2);
});

test("drafts that storage has no room for outlast a reload, and are stored once there is room", () => {
  const before = new Draft();
  retitle(before, "Stored");
  const { id } = before.file.stored.value;
  const { setItem } = browser.localStorage;
  browser.localStorage.setItem = () => {
    throw new Error("full");
  };
  for (const title of ["Closed", "Open"]) before.create({ ...STARTER_TABLE, title });
  const after = reloaded(before);
  expect([after.table.value.title, after.file.storageFailed.value]).toEqual(["Open", true]);
  browser.localStorage.setItem = setItem;
  after.file.remove(id);
  expect(
    allDrafts()
      .map(({ table }) => table.title)
      .sort(),
  ).toEqual(["Closed", "Open"]);
  expect(after.file.storageFailed.value).toBe(false);
});
