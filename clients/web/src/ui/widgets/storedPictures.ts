// Keeps tables' small pictures between visits, since painting the medal grid's takes seconds.
// They are in IndexedDB, where they take no room from the drafts in localStorage. Any failure
// only means that a picture is painted again.

import { createContext } from "../../draw/canvasMemory";
import type { TableDrawing } from "../../net/protocol";

const [DATABASE, VERSION, STORE] = ["tabletop-pictures", 1, "pictures"];
/** Some versions of Safari never answer. */
const PATIENCE_MS = 1500;

export interface StoredPicture {
  /** As `sourceOf` gave it. */
  source: string;
  pixels: ImageData;
}

let database: Promise<IDBDatabase> | undefined;

function answerTo<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = answerTo(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** All that a picture depends on. The art is in the page's scripts, which are named by content. */
export function sourceOf(drawing: TableDrawing): string {
  return import.meta.url + JSON.stringify(drawing);
}

export function readPicture(key: string): Promise<StoredPicture | null> {
  const read = async () => (await answerTo((await openStore("readonly")).get(key))) ?? null;
  const givenUp = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  return Promise.race([read().catch(() => null), givenUp]);
}

export function storePicture(key: string, source: string, canvas: HTMLCanvasElement): void {
  const write = async () => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    if (pixels && readsTruePixels())
      await answerTo((await openStore("readwrite")).put({ source, pixels }, key));
  };
  write().catch(() => null);
}

/** A browser that resists fingerprinting gives noise in place of what was painted. */
function readsTruePixels(): boolean {
  const ctx = createContext(1, 1);
  ctx.fillStyle = "rgb(10, 120, 230)";
  ctx.fillRect(0, 0, 1, 1);
  return ctx.getImageData(0, 0, 1, 1).data.join() === "10,120,230,255";
}
