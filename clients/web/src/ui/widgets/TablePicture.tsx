import { useEffect, useRef } from "preact/hooks";
import { createContext } from "../../draw/canvasMemory";
import type { Scenery } from "../../draw/table/scenery";
import type { TableRoute } from "../../net/httpApi";
import { useScenery } from "../useServerData";

const SIZE_PX = { w: 270, h: 180 };
const PAUSE_MS = 40;
const pictures = new WeakMap<Scenery, Promise<HTMLCanvasElement>>();
let queue: Promise<unknown> = Promise.resolve();

/** Paints one at a time, with a pause between, so that the lobby stays responsive. */
function pictureOf(scenery: Scenery): Promise<HTMLCanvasElement> {
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const picture = pictures.get(scenery) ?? queue.then(pause).then(() => paint(scenery));
  pictures.set(scenery, picture);
  queue = Promise.all([queue, picture]);
  return picture;
}

function paint(scenery: Scenery): HTMLCanvasElement {
  const ctx = createContext(SIZE_PX.w, SIZE_PX.h);
  const { left, top, right, bottom } = scenery.bounds;
  const scale = Math.min(SIZE_PX.w / (right - left), SIZE_PX.h / (bottom - top));
  const [w, h] = [SIZE_PX.w / scale, SIZE_PX.h / scale];
  const [x, y] = [(left + right - w) / 2, (top + bottom - h) / 2];
  ctx.scale(scale, scale);
  ctx.translate(-x, -y);
  scenery.paint(ctx, { left: x, top: y, right: x + w, bottom: y + h });
  return ctx.canvas;
}

/** A thumbnail of a table with one of its routes. */
export function TablePicture(tableRoute: TableRoute) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scenery = useScenery(tableRoute);
  useEffect(() => {
    if (!scenery) return;
    void pictureOf(scenery).then((picture) => {
      const ctx = canvas.current?.getContext("2d");
      ctx?.clearRect(0, 0, SIZE_PX.w, SIZE_PX.h);
      ctx?.drawImage(picture, 0, 0);
    });
  }, [scenery]);
  return <canvas ref={canvas} width={SIZE_PX.w} height={SIZE_PX.h} />;
}
