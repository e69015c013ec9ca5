// Makes and frees canvases. iOS caps their total memory, and gives no context past the cap.

import type { Context2D } from "./canvasHelpers";

/** Each is called when a context is refused, and frees what it can. */
export const canvasCaches = new Set<() => void>();

/** Made first, and given out when nothing else can be. What is drawn on it is lost. */
const spare = globalThis.document?.createElement("canvas").getContext("2d") as Context2D;

/** Null if there is no memory for it, even after the caches have been trimmed. */
export function contextOf(canvas: HTMLCanvasElement, opaque = false): Context2D | null {
  const context = canvas.getContext("2d", { alpha: !opaque });
  if (context) return context;
  for (const trim of canvasCaches) trim();
  return canvas.getContext("2d", { alpha: !opaque });
}

/** The 2D context of a new canvas that is not on the page. */
export function tryCreateContext(width: number, height: number, opaque = false): Context2D | null {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.ceil(width), 1);
  canvas.height = Math.max(Math.ceil(height), 1);
  return contextOf(canvas, opaque);
}

/** For a picture that the game can do without. */
export function createContext(width: number, height: number, opaque = false): Context2D {
  return tryCreateContext(width, height, opaque) ?? spare;
}

/** Safari frees a canvas's memory at once only if it is shrunk. */
export function releaseCanvas(canvas: HTMLCanvasElement): void {
  if (canvas !== spare.canvas) canvas.width = canvas.height = 1;
}
