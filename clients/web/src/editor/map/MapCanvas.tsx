import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Context2D, polyline, stroke } from "../../draw/canvasHelpers";
import { createContext, releaseCanvas } from "../../draw/canvasMemory";
import { type PartKind, partPiece, partShadow } from "../../draw/props/paintPart";
import { Scenery } from "../../draw/table/scenery";
import { themeOf } from "../../draw/table/themes";
import type { Box } from "../../maths";
import type { TableDrawing } from "../../net/protocol";
import type { Draft } from "../draft";
import { drawablePart, partsOf } from "../table/parts";
import { facingTraffic } from "../table/ramps";
import { type FilePart, isPartKind, PART_KINDS } from "../table/tableFile";
import { type Size, type Viewport, visibleBox } from "./viewport";

const REPAINT_DELAY_MS = 80;
/** These are no part of the scenery, since in a race they move. */
const BODY_KINDS: PartKind[] = ["bodies", "set_pieces", "item_boxes"];

/**
 * The table in the game's own art, under the handles. Painting all of it is slow, so during a drag
 * the last background is reused and only the selected part is painted afresh.
 */
export function MapCanvas({
  draft,
  viewport,
  size,
}: {
  draft: Draft;
  viewport: Viewport;
  size: Size;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [table, drawing, selection] = [
    draft.table.value,
    draft.tooFewPoints.value && draft.road.value.branch === undefined
      ? null
      : draft.check.drawing.value,
    draft.selection.value,
  ];
  const route = draft.route.value;
  const ramps = useMemo(
    () => partsOf(table, "ramps").map((ramp) => facingTraffic(table, route, ramp)),
    [table, route],
  );
  const shownParts = (kind: PartKind) => (kind === "ramps" ? ramps : partsOf(table, kind));
  const unselectedParts = PART_KINDS.map((kind) =>
    shownParts(kind).filter((_, n) => kind !== selection?.kind || n !== selection.index),
  );
  const sceneryKey = JSON.stringify([unselectedParts, table.theme, table.course?.table]);
  const scenery = useMemo(() => {
    const parts = Object.fromEntries(
      PART_KINDS.map((kind, n) => [kind, unselectedParts[n]?.map(drawablePart)]),
    );
    const edge = (table.course?.table ?? null) as TableDrawing["edge"];
    return drawing && new Scenery({ ...drawing, ...parts, edge, theme: table.theme ?? "" });
  }, [drawing, sceneryKey]);
  const [background, setBackground] = useState<{ ctx: Context2D; box: Box }>();
  const pixelRatio = Math.min(devicePixelRatio, 2);

  useEffect(() => {
    const timer = setTimeout(() => {
      const [box, ctx] = [
        visibleBox(viewport, size),
        createContext(size.width * pixelRatio, size.height * pixelRatio),
      ];
      fitTransform(ctx, box);
      ctx.fillStyle = themeOf(table.theme ?? "").surface(ctx);
      if (scenery) scenery.paint(ctx, box);
      else ctx.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
      for (const kind of BODY_KINDS)
        for (const part of unselectedParts[PART_KINDS.indexOf(kind)] ?? [])
          paintPart(ctx, part, kind);
      setBackground({ ctx, box });
    }, REPAINT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [scenery, sceneryKey, viewport, size]);
  useEffect(() => () => background && releaseCanvas(background.ctx.canvas), [background]);

  useEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    if (!ctx || !background) return;
    const { left, top, right, bottom } = background.box;
    ctx.resetTransform();
    ctx.clearRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    fitTransform(ctx, visibleBox(viewport, size));
    ctx.drawImage(background.ctx.canvas, left, top, right - left, bottom - top);
    if (!selection || !isPartKind(selection.kind)) return;
    const part = shownParts(selection.kind)[selection.index];
    if (part) paintPart(ctx, part, selection.kind);
  });
  return <canvas ref={canvas} width={size.width * pixelRatio} height={size.height * pixelRatio} />;
}

/** A set piece is shown facing the way that it goes, with a line to where it stops. */
function paintPart(ctx: Context2D, part: FilePart, kind: PartKind): void {
  const drawable = drawablePart(part);
  if (part.to) {
    stroke(ctx, polyline(part.x, part.y, ...part.to), "#ff3b4566", drawable.w);
    drawable.angle += Math.atan2(part.to[1] - part.y, part.to[0] - part.x);
  }
  for (const piece of [partShadow, partPiece]) piece(drawable, kind).paint(ctx);
}

function fitTransform(ctx: Context2D, { left, top, right }: Box): void {
  const scale = ctx.canvas.width / (right - left);
  ctx.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
}
