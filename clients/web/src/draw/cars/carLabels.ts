import { type Box, boxAround, clamp, overlaps, type Point } from "../../maths";
import type { RacerInfo } from "../../net/protocol";
import { type Context2D, drawAt, fill, polygon, polyline, stroke } from "../canvasHelpers";
import { type Livery, liveryOf } from "./liveries";
import { nameTag, roofNumber, type TagText } from "./nameTags";

const CAR_REACH = 19;
const NUMBER_UNITS = 16;
const SMALLEST_NUMBER_PX = 11;
/** The share of the screen, on each side, that a pointer keeps out of, as the HUD is there. */
const POINTER_INSET = { x: 0.27, y: 0.2 };

/** A car at its place on the canvas. */
export interface LabelledCar extends Point {
  row: number;
  height: number;
  /** Whether its driver looks at this screen or has made it flash, or the camera is on it. */
  prominent: boolean;
}

export interface PlacedTag {
  car: LabelledCar;
  picture: HTMLCanvasElement;
  box: Box;
}

/** Draws the cars' numbers and name tags, in canvas pixels. Each picture is painted when first needed. */
export class CarLabels {
  private readonly pictures = new Map<string, HTMLCanvasElement>();
  private readonly liveries: Livery[];
  /** By grid row, which of the places round its car a tag last took. It stays there while it can. */
  private readonly lastPlaces: number[] = [];
  private zoomedScale = 0;

  constructor(
    private readonly ctx: Context2D,
    private readonly racers: RacerInfo[],
    private readonly texts: TagText[],
    /** Canvas pixels to a unit of the table. */
    private readonly scale: number,
    /** Canvas pixels to a pixel of a tag. */
    private readonly tagScale: number,
  ) {
    this.liveries = racers.map(({ color }, row) => liveryOf(color, row));
  }

  /** Call it before each frame's labels. Cars shrink as the camera zooms out, and tags do not. */
  zoomTo(zoom: number): void {
    this.zoomedScale = this.scale * zoom;
  }

  drawNumber({ row, x, y }: LabelledCar): void {
    const sizePx = Math.round(
      Math.max(NUMBER_UNITS * this.zoomedScale, SMALLEST_NUMBER_PX * this.tagScale),
    );
    const picture = this.cached(`number:${row}:${sizePx}`, () =>
      roofNumber(this.liveries[row] as Livery, this.racers[row]?.team, sizePx),
    );
    const [left, top] = [x - picture.width / 2, y - picture.height / 2];
    this.ctx.drawImage(picture, Math.round(left), Math.round(top));
  }

  /**
   * Each of the `named` cars, in order, takes a free place around it for its tag. In a crowd that
   * has none, only a prominent tag is placed.
   */
  placeTags(named: LabelledCar[], all: LabelledCar[]): PlacedTag[] {
    const cars = all.map((car) => boxAround([car], CAR_REACH * this.zoomedScale));
    const tags: PlacedTag[] = [];
    const { width, height } = this.ctx.canvas;
    const readable = (place: Box) =>
      place.left >= 0 &&
      place.top >= 0 &&
      place.right <= width &&
      place.bottom <= height &&
      !tags.some(({ box }) => overlaps(box, place));
    const clear = (place: Box) => readable(place) && !cars.some((car) => overlaps(car, place));
    for (const car of named) {
      const picture = this.tagOf(car);
      const places = this.placesAround(car, picture);
      const preferred = [places[this.lastPlaces[car.row] ?? 0] ?? [], places].flat();
      const box = preferred.find(clear) ?? (car.prominent && (places.find(readable) ?? places[0]));
      if (!box) continue;
      this.lastPlaces[car.row] = places.indexOf(box);
      tags.push({ car, picture, box });
    }
    return tags;
  }

  /** A prominent tag has a line to its car, as in a crowd it may lie nearer to another. */
  drawTag({ car, picture, box }: PlacedTag): void {
    if (car.prominent) {
      const from = { x: clamp(car.x, box.left, box.right), y: clamp(car.y, box.top, box.bottom) };
      const angle = Math.atan2(car.y - from.y, car.x - from.x);
      const length = Math.hypot(car.x - from.x, car.y - from.y) - CAR_REACH * this.zoomedScale;
      drawAt(this.ctx, from.x, from.y, angle, () => {
        const line = polyline(-6 * this.tagScale, 0, length, 0);
        stroke(this.ctx, line, "#14172f", 6 * this.tagScale);
        stroke(this.ctx, line, "#fff", 3 * this.tagScale);
      });
    }
    this.ctx.drawImage(picture, Math.round(box.left), Math.round(box.top));
  }

  /** For a car that is out of shot: its tag, with an arrow that points the way to it. */
  drawPointer(car: LabelledCar): void {
    const { ctx, tagScale } = this;
    const { width, height } = ctx.canvas;
    const picture = this.tagOf(car);
    const x = clamp(car.x, POINTER_INSET.x * width, (1 - POINTER_INSET.x) * width);
    const y = clamp(car.y, POINTER_INSET.y * height, (1 - POINTER_INSET.y) * height);
    const angle = Math.atan2(car.y - y, car.x - x);
    const [halfW, halfH] = [picture.width / 2, picture.height / 2];
    const toEdge = Math.min(halfW / Math.abs(Math.cos(angle)), halfH / Math.abs(Math.sin(angle)));
    drawAt(ctx, x, y, angle, () => {
      ctx.translate(toEdge, 0);
      ctx.scale(tagScale, tagScale);
      const arrow = polygon(5, -11, 25, 0, 5, 11);
      stroke(ctx, arrow, "#14172f", 4);
      fill(ctx, arrow, "#fff");
    });
    ctx.drawImage(picture, Math.round(x - halfW), Math.round(y - halfH));
  }

  private placesAround(car: LabelledCar, { width, height }: HTMLCanvasElement): Box[] {
    const { x, y } = car;
    const clear = (CAR_REACH + (car.prominent ? 16 : 4) + car.height / 2) * this.zoomedScale;
    const boxAt = (left: number, top: number) => {
      return { left, top, right: left + width, bottom: top + height };
    };
    const places = [
      boxAt(x - width / 2, y - clear - height),
      boxAt(x - width / 2, y + clear),
      boxAt(x - clear - width, y - height / 2),
      boxAt(x + clear, y - height / 2),
    ];
    if (!car.prominent) return places;
    return [
      ...places,
      boxAt(x - width / 2, y - clear - 2.2 * height),
      boxAt(x - width / 2, y + clear + 1.2 * height),
    ];
  }

  private tagOf({ row, prominent }: LabelledCar): HTMLCanvasElement {
    return this.cached(`tag:${row}:${prominent}`, () =>
      nameTag(this.liveries[row] as Livery, this.texts[row] as TagText, prominent, this.tagScale),
    );
  }

  private cached(key: string, paint: () => HTMLCanvasElement): HTMLCanvasElement {
    const picture = this.pictures.get(key) ?? paint();
    this.pictures.set(key, picture);
    return picture;
  }
}
