// A table in its file format. The editor's changes never alter one: each returns a new table.

import type { PartKind } from "../../draw/props/paintPart";
import { boxAround, type Point } from "../../maths";
import type { Part } from "../../net/protocol";

export const PART_KINDS: PartKind[] = [
  "decals",
  "patches",
  "pits",
  "ramps",
  "obstacles",
  "bodies",
  "set_pieces",
  "item_boxes",
];

export interface FilePart extends Point {
  name?: string;
  shape: Part["shape"];
  r?: number;
  w?: number;
  h?: number;
  angle?: number;
  color?: string;
  label?: string;
  lift?: number;
  grip?: number;
  heading?: number;
  loose?: boolean;
  to?: [number, number];
  period?: number;
  seconds?: number;
}

export type Pair = [number, number];

export const STRETCH_KINDS = ["surfaces", "barriers", "zones"] as const;
export type StretchKind = (typeof STRETCH_KINDS)[number];

/** A length of road, between two distances along it as it was drawn. */
export interface Stretch {
  start: number;
  end: number;
  surface?: string;
  side?: string;
  name?: string;
  speed_limit?: number;
  pit?: boolean;
}

/** What a route's main road and its branches have in common. */
export interface FileRoad extends Partial<Record<StretchKind, Stretch[]>> {
  centre: Pair[];
  half_width?: number;
  shoulder?: number;
  widths?: number[];
  banks?: number[];
  name?: string;
  skill?: number;
}

export interface FileRoute extends FileRoad {
  title?: string;
  open?: boolean;
  reverse?: boolean;
  verge?: number;
  checkpoints?: number;
  grid?: { columns?: number };
  timelines?: number[];
  branches?: FileRoad[];
}

/** Its own keys are the main route. Keys that are not named here are kept as they are. */
export interface TableFile extends FileRoute {
  version?: number;
  blurb?: string;
  theme?: string;
  field?: string[];
  course?: { [kind in PartKind]?: FilePart[] } & { table?: number[] };
  route?: string;
  routes?: Record<string, OwnKeys>;
}

/** What a route sets for itself. Null gives a key its default, in place of the main route's value. */
export type OwnKeys = { [key in keyof FileRoute]?: FileRoute[key] | null };

/** A part of the course, or something on the road that is being edited. */
export interface Selection {
  kind: PartKind | StretchKind | "centre" | "timelines";
  index: number;
}

export function isPartKind(kind: Selection["kind"]): kind is PartKind {
  return PART_KINDS.includes(kind as PartKind);
}

export const BLANK_TABLE: TableFile = {
  version: 1,
  theme: "breakfast",
  field: ["scout", "brute", "dart", "pixie", "drifter", "hopper"],
  centre: [],
};

export const STARTER_TABLE: TableFile = {
  ...BLANK_TABLE,
  title: "My table",
  centre: [
    [1500, 400],
    [2500, 400],
    [3300, 600],
    [3400, 1500],
    [2800, 2100],
    [1900, 1600],
    [1000, 2100],
    [400, 1500],
    [600, 550],
  ],
};

/** Its own title, or one made up from what it is. */
export function titleOf({ title, theme, open }: TableFile): string {
  const surface = (theme || "playmat").replace(/./, (first) => first.toUpperCase());
  return title?.trim() || `${surface} ${open ? "sprint" : "loop"}`;
}

export function titled(table: TableFile): TableFile {
  return table.title?.trim() ? table : { ...table, title: titleOf(table) };
}

export function roadBox(centre: Pair[], margin: number) {
  return boxAround(
    (centre.length > 2 ? centre : STARTER_TABLE.centre).map(([x, y]) => ({ x, y })),
    margin,
  );
}
