import { useEffect, useRef, useState } from "preact/hooks";
import { createContext } from "../../draw/canvasMemory";
import type { Scenery } from "../../draw/table/scenery";
import type { TableRoute } from "../../net/httpApi";
import { useScenery } from "../useServerData";

type Size = { w: number; h: number };

const SMALL_PX = { w: 270, h: 180 };
const LARGE_PX = { w: 810, h: 540 };
const PAUSE_MS = 40;
const thumbnails = new WeakMap<Scenery, Promise<HTMLCanvasElement>>();
let queue: Promise<unknown> = Promise.resolve();

/** Paints one at a time, with a pause between, so that the lobby stays responsive. */
function pictureOf(scenery: Scenery, size: Size): Promise<HTMLCanvasElement> {
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  // A large picture is not kept, since a browser allows its canvases only so much memory.
  const kept = size === SMALL_PX ? thumbnails : undefined;
  const picture = kept?.get(scenery) ?? queue.then(pause).then(() => paint(scenery, size));
  kept?.set(scenery, picture);
  queue = Promise.all([queue, picture]);
  return picture;
}

function paint(scenery: Scenery, size: Size): HTMLCanvasElement {
  const ctx = createContext(size.w, size.h);
  const { left, top, right, bottom } = scenery.bounds;
  const scale = Math.min(size.w / (right - left), size.h / (bottom - top));
  const [w, h] = [size.w / scale, size.h / scale];
  const [x, y] = [(left + right - w) / 2, (top + bottom - h) / 2];
  ctx.scale(scale, scale);
  ctx.translate(-x, -y);
  scenery.paint(ctx, { left: x, top: y, right: x + w, bottom: y + h });
  return ctx.canvas;
}

interface Props extends TableRoute {
  large?: boolean;
  /** For a long list: nothing is fetched or painted until it is scrolled into view. */
  lazy?: boolean;
}

/** A picture of a table with one of its routes. */
export function TablePicture({ large, lazy, ...tableRoute }: Props) {
  const size = large ? LARGE_PX : SMALL_PX;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isSeen, setSeen] = useState(!lazy);
  useEffect(() => {
    if (isSeen || !canvas.current) return;
    const observer = new IntersectionObserver((changes) =>
      setSeen(changes.some(({ isIntersecting }) => isIntersecting)),
    );
    observer.observe(canvas.current);
    return () => observer.disconnect();
  }, [isSeen]);
  const scenery = useScenery(isSeen ? tableRoute : null);
  useEffect(() => {
    if (!scenery) return;
    let wanted = true;
    void pictureOf(scenery, size).then((picture) => {
      const ctx = wanted ? canvas.current?.getContext("2d") : null;
      ctx?.clearRect(0, 0, size.w, size.h);
      ctx?.drawImage(picture, 0, 0);
    });
    return () => {
      wanted = false;
    };
  }, [scenery, size]);
  return <canvas ref={canvas} width={size.w} height={size.h} />;
}
