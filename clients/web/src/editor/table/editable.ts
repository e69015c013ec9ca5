// Whether a document has the shape that the editor relies on. It may still have any other problem.

import { PART_KINDS, STRETCH_KINDS, type TableFile } from "./tableFile";

type Test = (value: unknown) => boolean;

const isNumber: Test = (value) => typeof value === "number";
const isText: Test = (value) => typeof value === "string";
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const isPair: Test = (value) => listOf(isNumber)(value) && (value as number[]).length === 2;
const each = (keys: readonly string[], test: Test) =>
  Object.fromEntries(keys.map((key) => [key, test]));

/** A key in capitals or in another spelling fails, as only the server knows what it stands for. */
function shaped(tests: Record<string, Test>, required: string[] = []): Test {
  return (value) =>
    isObject(value) &&
    required.every((key) => key in value) &&
    Object.keys(value).every((key) => key === key.trim().toLowerCase() && key !== "center") &&
    Object.entries(tests).every(([key, test]) => !(key in value) || test(value[key]));
}

const isStretch = shaped(
  { ...each(["start", "end", "speed_limit"], isNumber), ...each(["name", "surface"], isText) },
  ["start", "end"],
);
const ROAD = {
  centre: listOf(isPair),
  ...each(["half_width", "shoulder", "verge", "skill"], isNumber),
  ...each(["widths", "banks", "timelines"], listOf(isNumber)),
  ...each(["name", "title"], isText),
  ...each(STRETCH_KINDS, listOf(isStretch)),
};
const ROUTE = { ...ROAD, branches: listOf(shaped(ROAD, ["centre"])) };
const isPart = shaped(
  {
    ...each(["x", "y", "r", "w", "h", "angle", "lift", "grip", "period", "seconds"], isNumber),
    ...each(["name", "shape", "color", "label"], isText),
    to: isPair,
  },
  ["x", "y"],
);
const isTable = shaped(
  {
    ...ROUTE,
    ...each(["theme", "blurb"], isText),
    course: shaped({ ...each(PART_KINDS, listOf(isPart)), table: listOf(isNumber) }),
    routes: (routes) => shaped({})(routes) && Object.values(routes as object).every(shaped(ROUTE)),
  },
  ["centre"],
);

/**
 * Null, and false at the top level, both stand for a key's default, and are left out. A route's
 * null stays, since without it the route would inherit the key.
 */
export function asEditable(document: unknown): TableFile | undefined {
  if (!isObject(document)) return undefined;
  const set = Object.fromEntries(Object.entries(document).filter(([, value]) => value !== false));
  const table = JSON.parse(JSON.stringify(set), (_, value) => value ?? undefined);
  if (!isTable(table)) return undefined;
  for (const [name, route] of Object.entries(isObject(document.routes) ? document.routes : {}))
    for (const [key, value] of Object.entries(isObject(route) ? route : {}))
      if (value === null && key !== "centre") table.routes[name][key] = null;
  return table;
}
