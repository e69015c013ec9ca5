// The server names a fault by its key in the table's file. The editor shows no keys, so it rewords them.

import type { ProblemInfo } from "../../net/protocol";
import type { SharedProblem } from "../draftCheck";
import { branchTitle } from "../table/branches";
import { partsOf } from "../table/parts";
import { MAIN, type RoadKey, routeNames } from "../table/routes";
import { isPartKind, type Selection, type TableFile } from "../table/tableFile";

const MARK_NAMES = {
  centre: "Point",
  surfaces: "Surface",
  barriers: "Barrier",
  zones: "Zone",
  timelines: "Sector line",
};
const THING =
  /^(?:course\.)?(centre|surfaces|barriers|zones|timelines|decals|patches|pits|ramps|obstacles|bodies|set_pieces|item_boxes)\[(\d+)\](\.)?/;
const PHRASES: [RegExp, string][] = [
  [/^centre has (\d+) items; it must have (.*) items/, "the road has $1 points; it must have $2"],
  [/^centre\b/, "the road"],
  [/^grid\b/, "the starting grid"],
  [/^(course\.table|course: table)\b/, "the table's edge"],
  [
    /^timelines has (\d+) items; .* at most (\d+) items/,
    "there are $1 sector lines; a route can have $2",
  ],
  [/timelines are crossed/, "sector lines are crossed"],
  [/raise half_width/, "widen it"],
  [/give it fewer columns or a smaller gap/, "lower Grid, or widen the road"],
  [/add columns/, "raise Grid"],
  [/list its points in the order they are driven/, "move its ends, or draw it again"],
];

/** A problem in the editor's words, with the road and the thing that it is about. */
export interface WordedProblem {
  text: string;
  road: RoadKey;
  thing: Selection | null;
}

/** Of the routes that have the problem, `shownRoute` is the one chosen if it is among them. */
export function inEditorWords(
  table: TableFile,
  { message, routes }: SharedProblem,
  shownRoute: string,
): WordedProblem {
  const named = routeNames(table).find((name) =>
    [".", ": "].some((mark) => message.startsWith(`routes.${name}${mark}`)),
  );
  let text = named ? message.slice(`routes.${named}.`.length).trim() : message;
  const [branchKey = "", branch] = /^branches\[(\d+)\](?:\.|: )/.exec(text) ?? [];
  text = text.slice(branchKey.length);
  const road = {
    route: routes.includes(shownRoute) ? shownRoute : (routes[0] ?? named ?? MAIN),
    branch: branch ? Number(branch) : undefined,
  };
  const [thingKey = "", kind, index, hasKey] = THING.exec(text) ?? [];
  const thing = kind ? { kind: kind as Selection["kind"], index: Number(index) } : null;
  if (thing)
    text = `${thingName(table, thing)}${hasKey ? "'s " : ""}${text.slice(thingKey.length)}`;
  for (const [keys, words] of PHRASES) text = text.replace(keys, words);
  return { text: branch ? `${branchTitle(table, road)}: ${text}` : text, road, thing };
}

export function thingName(table: TableFile, { kind, index }: Selection): string {
  if (!isPartKind(kind)) return `${MARK_NAMES[kind]} ${index + 1}`;
  return partsOf(table, kind)[index]?.name || `Thing ${index + 1}`;
}

/** Whether every car can be expected to get round a table that has no errors. */
export function isClear(botLap: number | null, problems: ProblemInfo[]): boolean {
  return (
    botLap !== null && !problems.some(({ kind }) => ["blocked", "jump", "proof"].includes(kind))
  );
}
