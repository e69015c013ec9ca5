import { useEffect, useRef } from "preact/hooks";
import type { Camera } from "../../draw/cameras";
import { contextOf, releaseCanvas } from "../../draw/canvasMemory";
import type { GhostCar } from "../../draw/cars/ghostSprites";
import { type Highlights, RaceRenderer, type RenderOptions } from "../../draw/raceRenderer";
import type { Scenery } from "../../draw/table/scenery";
import { language } from "../../i18n/i18n";
import type { Point } from "../../maths";
import type { Snapshot } from "../../net/wireFormat";

const MAX_FRAME_SECONDS = 0.1;
const NO_HIGHLIGHTS: Highlights = { flashing: [] };

/** What a `RaceCanvas` draws. A new scene gets a new renderer, but the same scenery is not repainted. */
export interface RaceScene {
  scenery: Scenery;
  options: RenderOptions;
  createCamera(first: Snapshot): Camera;
  /** The snapshot to draw in this frame, or undefined to leave the last one up. */
  snapshotAt(nowMs: number): Snapshot | undefined;
  /** Called once a frame, before the camera moves. */
  highlightsAt?(snapshot: Snapshot, nowMs: number): Highlights;
  ghostsAt?(snapshot: Snapshot): GhostCar[];
  onDrawn?(snapshot: Snapshot, carPositions: Point[], nowMs: number): void;
}

/**
 * Draws a scene on every animation frame. After each, the canvas fires a `drawn` event whose detail
 * is the snapshot, the ghosts and the highlights as they were drawn.
 */
export function RaceCanvas({ scene }: { scene: RaceScene }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const latest = useRef<{ scene: RaceScene; renderer: RaceRenderer } | undefined>(undefined);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    let last: { snapshot: Snapshot; atMs: number } | undefined;
    const draw = (nowMs: number) => {
      frameRequest = requestAnimationFrame(draw);
      let renderer = latest.current?.scene === scene ? latest.current.renderer : undefined;
      const snapshot = scene.snapshotAt(nowMs) ?? (renderer ? undefined : last?.snapshot);
      if (snapshot?.racers.length !== scene.options.racers.length) return;
      const ctx = (renderer || canvas.clientHeight > 0) && contextOf(canvas, true);
      if (!ctx) return;
      const sinceMs = last && last.snapshot.tick !== snapshot.tick ? nowMs - last.atMs : 0;
      const seconds = Math.min(sinceMs / 1000, MAX_FRAME_SECONDS);
      renderer ??= new RaceRenderer(
        ctx,
        scene.scenery,
        scene.options,
        scene.createCamera(snapshot),
        latest.current?.renderer,
      );
      latest.current = { scene, renderer };
      const highlights = scene.highlightsAt?.(snapshot, nowMs) ?? NO_HIGHLIGHTS;
      const ghosts = scene.ghostsAt?.(snapshot) ?? [];
      const carPositions = renderer.draw(snapshot, seconds, ghosts, highlights);
      scene.onDrawn?.(snapshot, carPositions, nowMs);
      canvas.dispatchEvent(
        new CustomEvent("drawn", { detail: { ...snapshot, ghosts, ...highlights }, bubbles: true }),
      );
      last = { snapshot, atMs: nowMs };
    };
    let frameRequest = requestAnimationFrame(draw);
    return () => cancelAnimationFrame(frameRequest);
  }, [scene]);
  const dropRenderer = () => {
    latest.current?.renderer.release();
    latest.current = undefined;
  };
  // Its tiles and sprites have words painted on them.
  useEffect(() => dropRenderer, [language.value]);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    const observer = new ResizeObserver(dropRenderer);
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      dropRenderer();
      releaseCanvas(canvas);
    };
  }, []);
  return <canvas class="race-canvas" ref={ref} />;
}
