// Turning a loop into a sprint and back. A sprint is shorter, and its distances start further along.

import { lastWhere, sorted } from "../../arrays";
import { clamp } from "../../maths";
import type { Curve } from "./curve";
import { distanceMap } from "./roadShape";
import { changeRouteAlone, curveOf, routeNames, routeOf, sameValue } from "./routes";
import { type FileRoute, STRETCH_KINDS, type Stretch, type TableFile } from "./tableFile";

/** What is left of a stretch is dropped if it is shorter than a car. */
const SHORTEST_PIECE = 40;

/**
 * Makes a route a sprint, or a loop, with each mark where it was on the table. What lies beyond a
 * sprint's lines is cut off, and comes back from the `earlier` tables when it is a loop again.
 */
export function setOpen(
  table: TableFile,
  route: string,
  open: boolean,
  earlier: TableFile[] = [],
): TableFile {
  const now = routeOf(table, route);
  if (Boolean(now.open) === open) return table;
  const before = curveOf(table, { route });
  const after = curveOf(changeRouteAlone(table, route, { open }), { route });
  const was = earlierForm(earlier, route, now);
  const changes: Partial<FileRoute> = { open };
  for (const kind of STRETCH_KINDS)
    changes[kind] = converted(now[kind], was?.[kind], [before, after], stretchOn);
  const timelines = converted(now.timelines, was?.timelines, [before, after], timelineOn);
  changes.timelines = timelines && sorted(timelines, (a, b) => a - b);
  return changeRouteAlone(table, route, changes);
}

/** Whether making the route a sprint would cut any of its marks short, or off. */
export function cutsMarks(table: TableFile, route: string): boolean {
  const loop = routeOf(table, route);
  const [before, after] = [table, setOpen(table, route, true)].map((each) =>
    curveOf(each, { route }),
  ) as Curves;
  const place = distanceMap(before, after, (n) => n);
  const isCut = (along: number) => place(along) < 0 || place(along) > after.length;
  const stretches = STRETCH_KINDS.flatMap((kind) => loop[kind] ?? []);
  return (
    stretches.some(({ start, end }) => end < start || isCut(start) || isCut(end)) ||
    (loop.timelines ?? []).some(isCut)
  );
}

type Curves = [from: Curve, to: Curve];

/** The route when it last had these points and was a loop, if it is a sprint; or the reverse. */
function earlierForm(earlier: TableFile[], route: string, now: FileRoute): FileRoute | undefined {
  const forms = earlier
    .filter((table) => routeNames(table).includes(route))
    .map((table) => routeOf(table, route));
  const was = lastWhere(forms, ({ open }) => !sameValue(open, now.open));
  return sameValue(was?.centre, now.centre) ? was : undefined;
}

/** A mark that is untouched since it was converted the other way gets its `originals` value back. */
function converted<Mark>(
  marks: Mark[] | undefined,
  originals: Mark[] | undefined,
  [from, to]: Curves,
  convert: (mark: Mark, curves: Curves) => Mark[],
): Mark[] | undefined {
  let rest = marks ?? [];
  const restored = (originals ?? []).filter((original) => {
    const pieces = convert(original, [to, from]);
    const found = pieces.map((piece) => rest.findIndex((mark) => sameValue(mark, piece)));
    if (found.includes(-1)) return false;
    rest = rest.filter((_, n) => !found.includes(n));
    return true;
  });
  const all = [...restored, ...rest.flatMap((mark) => convert(mark, [from, to]))];
  return all.length ? all : marks && [];
}

function timelineOn(along: number, [from, to]: Curves): number[] {
  const placed = Math.round(distanceMap(from, to, (n) => n)(along));
  return placed > 0 && placed < to.length - 1 ? [placed] : [];
}

/** A stretch that runs through a loop's line may leave a piece at each end of the sprint. */
function stretchOn(stretch: Stretch, [from, to]: Curves): Stretch[] {
  const carry = distanceMap(from, to, (n) => n);
  const place = (along: number) =>
    Math.round(clamp(carry(Math.min(along, from.length)), 0, to.length));
  const { start, end } = stretch;
  const spans =
    end < start && from.closed
      ? [
          { start, end: from.length },
          { start: 0, end },
        ]
      : [stretch];
  return spans
    .map((span) => ({ ...stretch, start: place(span.start), end: place(span.end) }))
    .filter(
      (piece) => piece.end - piece.start >= Math.min(SHORTEST_PIECE, Math.abs(end - start) / 2),
    );
}
