// The table under the editor's handles, in the game's own art.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Pen, sheet } from "../draw/paint";
import { pieceOf, shadowOf } from "../draw/props";
import { Scenery } from "../draw/scenery";
import { themeOf } from "../draw/themes";
import type { Box } from "../maths";
import type { TableDrawing } from "../net/protocol";
import type { Draft } from "./draft";
import { type Lens, type Size, seen } from "./lens";
import { drawable, KINDS, partsOf } from "./table";

const SETTLE_MS = 80;

/** Painting all of it is slow, so a drag moves the last painting, and paints only the chosen part. */
export function Picture({ draft, lens, size }: { draft: Draft; lens: Lens; size: Size }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [table, drawing, selection] = [
    draft.table.value,
    draft.drawing.value,
    draft.selection.value,
  ];
  const still = KINDS.map((kind) =>
    partsOf(table, kind).filter((_, n) => kind !== selection?.kind || n !== selection.index),
  );
  const looks = JSON.stringify([still, table.theme, table.course?.table]);
  const scenery = useMemo(() => {
    const parts = Object.fromEntries(KINDS.map((kind, n) => [kind, still[n]?.map(drawable)]));
    const edge = (table.course?.table ?? null) as TableDrawing["edge"];
    return drawing && new Scenery({ ...drawing, ...parts, edge, theme: table.theme ?? "" });
  }, [drawing, looks]);
  const [painting, setPainting] = useState<{ pen: Pen; box: Box }>();
  const density = Math.min(devicePixelRatio, 2);

  useEffect(() => {
    const timer = setTimeout(() => {
      const [box, pen] = [seen(lens, size), sheet(size.width * density, size.height * density)];
      lookAt(pen, box);
      pen.fillStyle = themeOf(table.theme ?? "").surface(pen);
      if (scenery) scenery.paint(pen, box);
      else pen.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
      setPainting({ pen, box });
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [scenery, table.theme, lens, size]);

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || !painting) return;
    const { left, top, right, bottom } = painting.box;
    pen.reset();
    lookAt(pen, seen(lens, size));
    pen.drawImage(painting.pen.canvas, left, top, right - left, bottom - top);
    if (!selection || selection.kind === "centre") return;
    const part = partsOf(table, selection.kind)[selection.index];
    if (!part) return;
    for (const piece of [shadowOf, pieceOf]) piece(drawable(part), selection.kind).paint(pen);
  });
  return <canvas ref={canvas} width={size.width * density} height={size.height * density} />;
}

function lookAt(pen: Pen, { left, top, right }: Box): void {
  const scale = pen.canvas.width / (right - left);
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
}
