import { type Box, overlaps, type Point } from "../maths";
import type { Guide, RacerInfo } from "../net/protocol";
import type { Racer, Snapshot } from "../net/wire";
import type { Camera, Shot } from "./camera";
import { CarSprite } from "./car";
import { Effects } from "./effects";
import { GhostSprites, type Phantom } from "./ghosts";
import { drawAdvice, drawBoundary, drawGuide, drawRing, drawToot } from "./overlay";
import type { Pen } from "./paint";
import type { Scenery } from "./scenery";
import { nameTag } from "./tags";
import { Tiles } from "./tiles";

const MOST_PIXELS = 1920 * 1200;
const TOOT_SECONDS = 0.35;

export interface Cast {
  racers: RacerInfo[];
  /** The grid rows that are driven from this screen. */
  myRows: number[];
  tags: boolean;
  guide?: Guide | null;
}

interface Actor {
  car: CarSprite;
  tag: HTMLCanvasElement | undefined;
  mine: boolean;
  tootSeconds: number;
}

type Player = Actor & { racer: Racer };

/** From the tiles' pixels to the canvas's. Unturned, it is a whole number of them, which is fast. */
function lensFor(
  { x, y, twist }: Shot,
  scale: number,
  { width, height }: HTMLCanvasElement,
): DOMMatrix {
  if (!twist)
    return new DOMMatrix().translate(
      Math.round(width / 2 - x * scale),
      Math.round(height / 2 - y * scale),
    );
  return new DOMMatrix()
    .translate(width / 2, height / 2)
    .rotate((twist.angle * 180) / Math.PI)
    .scale(twist.zoom)
    .translate(-x * scale, -y * scale);
}

/** Draws moments of one race on a canvas of one size. */
export class Stage {
  private readonly pen: Pen;
  private readonly density: number;
  private readonly tiles: Tiles;
  private readonly effects: Effects;
  private readonly actors: Actor[];
  private readonly ghosts: GhostSprites;
  private readonly guide: Cast["guide"];

  constructor(
    canvas: HTMLCanvasElement,
    scenery: Scenery,
    { racers, myRows, tags, guide }: Cast,
    private readonly camera: Camera,
  ) {
    const [w, h] = [canvas.clientWidth, canvas.clientHeight];
    const density = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (w * h)));
    canvas.width = Math.round(w * density);
    canvas.height = Math.round(h * density);
    const scale = density * camera.scale(w, h);
    this.density = density;
    this.pen = canvas.getContext("2d", { alpha: false }) as Pen;
    this.tiles = new Tiles(scenery, scale);
    this.guide = guide;
    this.ghosts = new GhostSprites(scale);
    this.effects = new Effects(scenery, this.tiles);
    this.actors = racers.map((info, row) => {
      const mine = myRows.includes(row);
      const label = mine && myRows.length === 1 ? "You" : info.name;
      const tag = tags ? nameTag(info, label, mine, density * Math.max(h / 800, 1)) : undefined;
      return { car: new CarSprite(info, scale), tag, mine, tootSeconds: 0 };
    });
  }

  /** Returns where the cars are on the page, so that the HUD can keep out of their way. */
  draw(moment: Snapshot, seconds: number, phantoms: Phantom[]): Point[] {
    const { pen, tiles } = this;
    const shot = this.camera.look(moment, seconds);
    const lens = lensFor(shot, tiles.scale, pen.canvas);
    const players = this.animate(moment, seconds);
    const toScreen = lens.scale(tiles.scale);
    const onScreen = (point: Point) => toScreen.transformPoint({ x: point.x, y: point.y });
    tiles.draw(pen, lens);
    if (this.guide) drawGuide(pen, this.guide.dashes, onScreen, tiles.scale);
    this.drawTags(
      players.filter(({ mine }) => !mine),
      onScreen,
    ); // under the cars, so as to hide none
    pen.setTransform(toScreen);
    for (const phantom of phantoms) this.ghosts.draw(pen, phantom);
    this.drawCars(players, moment, seconds);
    if (moment.view)
      drawBoundary(
        pen,
        moment.view,
        players.some(({ mine, racer }) => mine && racer.near_edge),
      );
    pen.resetTransform();
    this.drawTags(
      players.filter(({ mine }) => mine),
      onScreen,
    );
    return players
      .map(({ racer }) => onScreen(racer))
      .map(({ x, y }) => ({ x: x / this.density, y: y / this.density }));
  }

  /** In a crowd, a tag that would lie over another is left out. */
  private drawTags(players: Player[], onScreen: (point: Point) => Point): void {
    const taken: Box[] = [];
    for (const { tag, racer, mine } of players) {
      if (!tag) continue;
      const { x, y } = onScreen(racer);
      const above = (22 + racer.height / 2) * this.tiles.scale + tag.height;
      const [left, top] = [Math.round(x - tag.width / 2), Math.round(y - above)];
      const box = { left, top, right: left + tag.width * 0.85, bottom: top + tag.height * 0.55 };
      if (!mine && taken.some((other) => overlaps(other, box))) continue;
      taken.push(box);
      this.pen.drawImage(tag, left, top);
    }
  }

  /** Moves everything that is only for show, and returns the cars to draw, lowest first. */
  private animate(moment: Snapshot, seconds: number): Player[] {
    this.effects.update(moment, seconds);
    const players = moment.racers.map((racer, row) => {
      const actor = this.actors[row] as Actor;
      const toots = moment.events.some((event) => event.kind === "horn" && event.racer === row);
      actor.tootSeconds = toots ? TOOT_SECONDS : actor.tootSeconds - seconds;
      actor.car.animate(racer, seconds);
      return { ...actor, racer };
    });
    return players
      .filter(({ racer }) => !racer.out)
      .sort((a, b) => a.racer.height - b.racer.height);
  }

  private drawCars(players: Player[], moment: Snapshot, seconds: number): void {
    const { pen } = this;
    for (const { car, racer, mine } of players) {
      if (racer.near_edge) drawRing(pen, racer, "#ff4d55");
      else if (mine && (moment.phase === "countdown" || racer.held))
        drawRing(pen, racer, "#ffd23f");
      car.drawShadow(pen, racer);
    }
    this.effects.draw(pen, seconds);
    for (const { car, racer, mine, tootSeconds } of players) {
      car.draw(pen, racer);
      if (tootSeconds > 0) drawToot(pen, racer);
      if (mine && racer.advice) drawAdvice(pen, racer, racer.advice);
    }
  }
}
