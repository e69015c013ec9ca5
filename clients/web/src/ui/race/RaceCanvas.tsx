import { useEffect, useRef } from "preact/hooks";
import type { Camera } from "../../draw/camera";
import type { Phantom } from "../../draw/ghosts";
import type { Scenery } from "../../draw/scenery";
import { type Cast, Stage } from "../../draw/stage";
import type { Point } from "../../maths";
import type { Snapshot } from "../../net/wire";

const LONGEST_FRAME_SECONDS = 0.1;

/** What to show. The canvas starts afresh whenever it is handed a new one. */
export interface Show {
  scenery: Scenery;
  cast: Cast;
  camera(first: Snapshot): Camera;
  /** The moment to draw in this frame, or undefined to leave the last one up. */
  momentAt(nowMs: number): Snapshot | undefined;
  phantoms?(moment: Snapshot): Phantom[];
  drawn?(moment: Snapshot, spots: Point[], nowMs: number): void;
}

/** After each frame the canvas fires `drawn`, whose detail is the moment as it was drawn. */
export function RaceCanvas({ show }: { show: Show }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    let stage: Stage | undefined;
    let last: { moment: Snapshot; atMs: number } | undefined;
    const resizes = new ResizeObserver(() => {
      stage = undefined;
    });
    const draw = (nowMs: number) => {
      frame = requestAnimationFrame(draw);
      const moment = show.momentAt(nowMs) ?? (stage ? undefined : last?.moment);
      if (moment?.racers.length !== show.cast.racers.length) return;
      if (!stage && canvas.clientHeight === 0) return;
      const sinceMs = last && last.moment.tick !== moment.tick ? nowMs - last.atMs : 0;
      const seconds = Math.min(sinceMs / 1000, LONGEST_FRAME_SECONDS);
      stage ??= new Stage(canvas, show.scenery, show.cast, show.camera(moment));
      const phantoms = show.phantoms?.(moment) ?? [];
      const spots = stage.draw(moment, seconds, phantoms);
      show.drawn?.(moment, spots, nowMs);
      canvas.dispatchEvent(
        new CustomEvent("drawn", { detail: { ...moment, phantoms }, bubbles: true }),
      );
      last = { moment, atMs: nowMs };
    };
    let frame = requestAnimationFrame(draw);
    resizes.observe(canvas);
    return () => {
      cancelAnimationFrame(frame);
      resizes.disconnect();
    };
  }, [show]);
  return <canvas class="race-canvas" ref={ref} />;
}
