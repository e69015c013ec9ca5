import type { Point } from "../maths";
import type { RacerInfo } from "../net/protocol";
import type { Racer, Snapshot } from "../net/wire";
import { FollowCamera, SIGHT } from "./camera";
import { CarSprite } from "./car";
import type { Pen } from "./paint";
import type { Scenery } from "./scenery";
import { nameTag } from "./tags";
import { Tiles } from "./tiles";

const MOST_PIXELS = 1920 * 1200;

interface Actor {
  car: CarSprite;
  tag: HTMLCanvasElement;
}

/** Draws moments of one race on a canvas of one size. */
export class Stage {
  private readonly pen: Pen;
  private readonly tiles: Tiles;
  private readonly actors: Actor[];
  private readonly camera = new FollowCamera();

  constructor(
    canvas: HTMLCanvasElement,
    scenery: Scenery,
    racers: RacerInfo[],
    private readonly myRows: number[],
  ) {
    const [w, h] = [canvas.clientWidth, canvas.clientHeight];
    const density = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (w * h)));
    canvas.width = Math.round(w * density);
    canvas.height = Math.round(h * density);
    const scale = density * Math.min(Math.max(w, h) / SIGHT.long, Math.min(w, h) / SIGHT.short);
    this.pen = canvas.getContext("2d", { alpha: false }) as Pen;
    this.tiles = new Tiles(scenery, scale);
    this.actors = racers.map((info, row) => ({
      car: new CarSprite(info, scale),
      tag: nameTag(info, myRows.includes(row) ? "You" : info.name, myRows.includes(row), density),
    }));
  }

  draw(moment: Snapshot, seconds: number): void {
    const { pen, tiles } = this;
    const row = this.myRows[0] ?? moment.racers.findIndex(({ place }) => place === 1);
    const centre = this.camera.look(moment.racers[row] as Racer, row, seconds);
    const corner = {
      x: Math.round(centre.x * tiles.scale - pen.canvas.width / 2),
      y: Math.round(centre.y * tiles.scale - pen.canvas.height / 2),
    };
    const cast = moment.racers.map((racer, n) => ({ racer, ...(this.actors[n] as Actor) }));
    tiles.draw(pen, corner);
    pen.setTransform(tiles.scale, 0, 0, tiles.scale, -corner.x, -corner.y);
    for (const { car, racer } of cast) car.animate(racer, seconds);
    for (const { car, racer } of cast) car.drawShadow(pen, racer);
    for (const { car, racer } of cast) car.draw(pen, racer);
    pen.resetTransform();
    for (const { tag, racer } of cast.toReversed()) this.drawTag(tag, racer, corner);
  }

  private drawTag(tag: HTMLCanvasElement, racer: Racer, corner: Point): void {
    const { scale } = this.tiles;
    const x = racer.x * scale - corner.x - tag.width / 2;
    const y = (racer.y - 22) * scale - corner.y - tag.height;
    this.pen.drawImage(tag, Math.round(x), Math.round(y));
  }
}
