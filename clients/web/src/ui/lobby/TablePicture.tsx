import { useEffect, useRef } from "preact/hooks";
import { sheet } from "../../draw/paint";
import type { Scenery } from "../../draw/scenery";
import { useScenery } from "../useLoaded";

const SIZE = { w: 330, h: 220 };
const pictures = new WeakMap<Scenery, HTMLCanvasElement>();

function pictureOf(scenery: Scenery): HTMLCanvasElement {
  if (!pictures.has(scenery)) {
    const pen = sheet(SIZE.w, SIZE.h);
    const { left, top, right, bottom } = scenery.bounds;
    pen.scale(SIZE.w / (right - left), SIZE.h / (bottom - top));
    pen.translate(-left, -top);
    scenery.paint(pen, scenery.bounds);
    pictures.set(scenery, pen.canvas);
  }
  return pictures.get(scenery) as HTMLCanvasElement;
}

export function TablePicture({ table }: { table: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scenery = useScenery(table);
  useEffect(() => {
    if (scenery) canvas.current?.getContext("2d")?.drawImage(pictureOf(scenery), 0, 0);
  }, [scenery]);
  return <canvas ref={canvas} width={SIZE.w} height={SIZE.h} />;
}
