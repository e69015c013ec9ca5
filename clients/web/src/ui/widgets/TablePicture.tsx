import { useEffect, useRef, useState } from "preact/hooks";
import { createContext } from "../../draw/canvasMemory";
import type { Scenery } from "../../draw/table/scenery";
import type { TableRoute } from "../../net/httpApi";
import { useScenery } from "../useServerData";

type Size = { w: number; h: number };

const SMALL_PX = { w: 270, h: 180 };
const LARGE_PX = { w: 810, h: 540 };
const PAUSE_MS = 16;
const thumbnails = new WeakMap<Scenery, HTMLCanvasElement>();
/** The pictures that are still to be painted. One that leaves the page takes itself out. */
const waiting = new Map<HTMLCanvasElement, () => void>();
let isPausing = false;

/** Paints one at a time in the page's order, with a pause between, so that it stays responsive. */
function paintSoon(): void {
  if (isPausing) return;
  isPausing = true;
  setTimeout(() => {
    isPausing = false;
    const canvas = [...document.querySelectorAll("canvas")].find((each) => waiting.has(each));
    if (!canvas) return;
    const show = waiting.get(canvas);
    waiting.delete(canvas);
    paintSoon();
    show?.();
  }, PAUSE_MS);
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

/** A picture of a table with one of its routes. It costs nothing until it is scrolled into view. */
export function TablePicture({ large, ...tableRoute }: TableRoute & { large?: boolean }) {
  const size = large ? LARGE_PX : SMALL_PX;
  const ref = useRef<HTMLCanvasElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    if (isSeen || !ref.current) return;
    const observer = new IntersectionObserver((changes) =>
      setSeen(changes.some(({ isIntersecting }) => isIntersecting)),
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [isSeen]);
  const scenery = useScenery(isSeen ? tableRoute : null);
  useEffect(() => {
    const canvas = ref.current;
    if (!scenery || !canvas) return;
    // A large picture is not kept, since a browser allows its canvases only so much memory.
    const kept = large ? undefined : thumbnails;
    const show = () => {
      const picture = kept?.get(scenery) ?? paint(scenery, size);
      kept?.set(scenery, picture);
      const ctx = canvas.getContext("2d");
      ctx?.clearRect(0, 0, size.w, size.h);
      ctx?.drawImage(picture, 0, 0);
    };
    if (kept?.has(scenery)) return show();
    waiting.set(canvas, show);
    paintSoon();
    return () => void waiting.delete(canvas);
  }, [scenery, size]);
  return <canvas ref={ref} width={size.w} height={size.h} />;
}
