import { useEffect, useRef } from "preact/hooks";
import { sheet } from "../../draw/paint";
import type { Scenery } from "../../draw/scenery";
import type { Venue } from "../../net/api";
import { useScenery } from "../useLoaded";

const SIZE = { w: 270, h: 180 };
const BREATH_MS = 40;
const pictures = new WeakMap<Scenery, Promise<HTMLCanvasElement>>();
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, with a breath between, so that the lobby answers while they are painted. */
function pictureOf(scenery: Scenery): Promise<HTMLCanvasElement> {
  const breathe = () => new Promise((resolve) => setTimeout(resolve, BREATH_MS));
  const picture = pictures.get(scenery) ?? queue.then(breathe).then(() => paint(scenery));
  pictures.set(scenery, picture);
  queue = Promise.all([queue, picture]);
  return picture;
}

function paint(scenery: Scenery): HTMLCanvasElement {
  const pen = sheet(SIZE.w, SIZE.h);
  const { left, top, right, bottom } = scenery.bounds;
  const scale = Math.min(SIZE.w / (right - left), SIZE.h / (bottom - top));
  const [w, h] = [SIZE.w / scale, SIZE.h / scale];
  const [x, y] = [(left + right - w) / 2, (top + bottom - h) / 2];
  pen.scale(scale, scale);
  pen.translate(-x, -y);
  scenery.paint(pen, { left: x, top: y, right: x + w, bottom: y + h });
  return pen.canvas;
}

export function TablePicture(venue: Venue) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scenery = useScenery(venue);
  useEffect(() => {
    if (!scenery) return;
    void pictureOf(scenery).then((picture) => {
      const pen = canvas.current?.getContext("2d");
      pen?.clearRect(0, 0, SIZE.w, SIZE.h);
      pen?.drawImage(picture, 0, 0);
    });
  }, [scenery]);
  return <canvas ref={canvas} width={SIZE.w} height={SIZE.h} />;
}
