// Changes to the things that lie on a table, and to its edge.

import { spliced } from "../../arrays";
import type { PartKind } from "../../draw/props/paintPart";
import type { Part } from "../../net/protocol";
import type { FilePart, TableFile } from "./tableFile";

export function partsOf(table: TableFile, kind: PartKind): FilePart[] {
  return table.course?.[kind] ?? [];
}

export function withParts(table: TableFile, kind: PartKind, parts: FilePart[]): TableFile {
  return { ...table, course: { ...table.course, [kind]: parts } };
}

export function changePart(
  table: TableFile,
  kind: PartKind,
  index: number,
  changes: Partial<FilePart>,
): TableFile {
  const parts = partsOf(table, kind);
  return withParts(
    table,
    kind,
    spliced(parts, index, 1, changed(parts[index] as FilePart, changes)),
  );
}

/** A set piece's destination moves with it. */
export function changed(part: FilePart, changes: Partial<FilePart>): FilePart {
  const { x = part.x, y = part.y } = changes;
  const to = part.to && {
    to: [part.to[0] + x - part.x, part.to[1] + y - part.y] as [number, number],
  };
  return { ...part, ...to, ...changes };
}

export function withEdge(table: TableFile, edge: number[] | undefined): TableFile {
  return { ...table, course: { ...table.course, table: edge?.map(Math.round) } };
}

export function drawablePart({ r = 50, w = 2 * r, h = 2 * r, ...part }: FilePart): Part {
  const { name = "", shape, x, y, angle = 0, color = null, label = "" } = part;
  return { name, shape, x, y, w, h, angle, color, label, loose: false };
}
