import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { createContext } from "../../draw/canvasMemory";
import type { Scenery } from "../../draw/table/scenery";
import type { TableRoute } from "../../net/httpApi";
import { useRequest } from "../useQueries";
import { useCatalogue, useDrawing, useScenery } from "../useServerData";
import { readPicture, sourceOf, storePicture } from "./storedPictures";

type Size = { w: number; h: number };

const SMALL_PX = { w: 270, h: 180 };
const LARGE_PX = { w: 810, h: 540 };
const PAUSE_MS = 16;
const thumbnails = new WeakMap<Scenery, HTMLCanvasElement>();
/** The pictures that are still to be painted. One that leaves the page takes itself out. */
const waiting = new Map<HTMLCanvasElement, () => void>();
let isPausing = false;

function isInView(canvas: HTMLCanvasElement): boolean {
  const { top, bottom } = canvas.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Paints one at a time, those in view first, with a pause between to keep the page responsive. */
function paintSoon(): void {
  if (isPausing) return;
  isPausing = true;
  setTimeout(() => {
    isPausing = false;
    const queue = [...document.querySelectorAll("canvas")].filter((each) => waiting.has(each));
    const canvas = queue.find(isInView) ?? queue[0];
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

/** An earlier visit's picture. It shows at once, and is replaced if the table has changed since. */
function useStoredPicture(route: TableRoute | null) {
  const key = route && `${route.table}/${route.route}`;
  const stored = useRequest(["picture", key], async () => (key ? readPicture(key) : null)).value;
  const drawing = useDrawing(route);
  const source = useMemo(() => drawing && sourceOf(drawing), [drawing]);
  // Only the server's own tables are stored, since there is no end to the others.
  const isListed = useCatalogue()?.tables.some(({ name }) => name === route?.table);
  return {
    stored,
    mustPaint: stored !== undefined && source !== null && stored?.source !== source,
    store(picture: HTMLCanvasElement) {
      if (isListed && key && source) storePicture(key, source, picture);
    },
  };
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
  const { stored, mustPaint, store } = useStoredPicture(isSeen && !large ? tableRoute : null);
  useEffect(() => {
    if (stored) ref.current?.getContext("2d")?.putImageData(stored.pixels, 0, 0);
  }, [stored]);
  const scenery = useScenery(isSeen && (large || mustPaint) ? tableRoute : null);
  useEffect(() => {
    const canvas = ref.current;
    if (!scenery || !canvas) return;
    // A large picture is not kept, since a browser allows its canvases only so much memory.
    const kept = large ? undefined : thumbnails;
    const show = () => {
      const picture = kept?.get(scenery) ?? paint(scenery, size);
      if (kept && !kept.has(scenery)) store(picture);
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
