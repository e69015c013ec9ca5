import { sorted } from "../arrays";
import { type Box, boxAround, overlaps, type Point } from "../maths";
import type { BodyInfo, Guide, RacerInfo } from "../net/protocol";
import type { Racer, Snapshot } from "../net/wireFormat";
import { BodyLayer } from "./bodies/bodyLayer";
import { CarDecorations } from "./bodies/carDecorations";
import type { Camera, CameraPose } from "./cameras";
import type { Context2D } from "./canvasHelpers";
import { CarEffects } from "./cars/carEffects";
import { CarSprite } from "./cars/carSprite";
import { type GhostCar, GhostSprites } from "./cars/ghostSprites";
import { nameTag } from "./cars/nameTags";
import {
  drawCoachArrow,
  drawGuide,
  drawHorn,
  drawRing,
  drawViewBoundary,
  type ViewSize,
} from "./overlays";
import type { Scenery } from "./table/scenery";
import { TileCache } from "./table/tileCache";

const MAX_PIXELS = 1920 * 1200;
const HORN_SECONDS = 0.35;
const CAR_REACH = 19;

/** Who is in the race, and what to draw besides their cars. */
export interface RenderOptions {
  racers: RacerInfo[];
  bodies: BodyInfo[];
  /** The shared view's size before any tightening. */
  fullView?: ViewSize;
  /** The grid rows of the cars whose drivers look at this screen. */
  myRows: number[];
  /** By grid row, a name and perhaps the keys that drive it. With none, no tags are drawn. */
  tags?: { name: string; keys: string }[];
  guide?: Guide | null;
}

interface CarGraphics {
  sprite: CarSprite;
  tag: HTMLCanvasElement | undefined;
  mine: boolean;
  hornSeconds: number;
}

type CarInFrame = CarGraphics & { racer: Racer };

/** From tile pixels to canvas pixels. With no rotation it shifts by whole pixels, which is fast. */
function tileTransform(
  { x, y, rotation }: CameraPose,
  scale: number,
  { width, height }: HTMLCanvasElement,
): DOMMatrix {
  if (!rotation)
    return new DOMMatrix().translate(
      Math.round(width / 2 - x * scale),
      Math.round(height / 2 - y * scale),
    );
  return new DOMMatrix()
    .translate(width / 2, height / 2)
    .rotate((rotation.angle * 180) / Math.PI)
    .scale(rotation.zoom)
    .translate(-x * scale, -y * scale);
}

function visibleBox(tableToScreen: DOMMatrix, { width, height }: HTMLCanvasElement): Box {
  const toTable = tableToScreen.inverse();
  const corners = [0, width].flatMap((x) =>
    [0, height].map((y) => toTable.transformPoint({ x, y })),
  );
  return boxAround(corners, 0);
}

/** Draws snapshots of one race on a canvas of one size. */
export class RaceRenderer {
  private readonly pixelRatio: number;
  private readonly tiles: TileCache;
  private readonly effects: CarEffects;
  private readonly carGraphics: CarGraphics[];
  private readonly ghostSprites: GhostSprites;
  private readonly bodies: BodyLayer;
  private readonly decorations: CarDecorations;
  private readonly fullView: RenderOptions["fullView"];
  private readonly guide: RenderOptions["guide"];

  constructor(
    private readonly ctx: Context2D,
    scenery: Scenery,
    { racers, bodies, fullView, myRows, tags, guide }: RenderOptions,
    private readonly camera: Camera,
  ) {
    const { canvas } = ctx;
    const [w, h] = [canvas.clientWidth, canvas.clientHeight];
    const pixelRatio = Math.min(devicePixelRatio, 2, Math.sqrt(MAX_PIXELS / (w * h)));
    canvas.width = Math.round(w * pixelRatio);
    canvas.height = Math.round(h * pixelRatio);
    const scale = pixelRatio * camera.scale(w, h);
    this.pixelRatio = pixelRatio;
    this.tiles = new TileCache(scenery, scale, canvas);
    this.guide = guide;
    this.fullView = fullView;
    this.bodies = new BodyLayer(bodies, scale);
    this.decorations = new CarDecorations(scale);
    this.ghostSprites = new GhostSprites(scale);
    this.effects = new CarEffects(scenery, this.tiles);
    this.carGraphics = racers.map((info, row) => {
      const mine = myRows.includes(row);
      const label = tags?.[row];
      const tag = label && nameTag(info, label, mine, pixelRatio * Math.max(h / 800, 1));
      return { sprite: new CarSprite(info, scale), tag, mine, hornSeconds: 0 };
    });
  }

  release(): void {
    this.tiles.release();
  }

  /** Returns where the cars are on the page, so that the HUD can keep out of their way. */
  draw(snapshot: Snapshot, seconds: number, ghosts: GhostCar[]): Point[] {
    const { ctx, tiles } = this;
    const cameraPose = this.camera.update(snapshot, seconds);
    const transform = tileTransform(cameraPose, tiles.scale, ctx.canvas);
    const cars = this.animate(snapshot, seconds);
    const tableToScreen = transform.scale(tiles.scale);
    const toScreen = (point: Point) => tableToScreen.transformPoint({ x: point.x, y: point.y });
    tiles.draw(ctx, transform);
    if (this.guide) drawGuide(ctx, this.guide.dashes, toScreen, tiles.scale);
    ctx.setTransform(tableToScreen);
    this.bodies.draw(ctx, snapshot, seconds, visibleBox(tableToScreen, ctx.canvas));
    ctx.resetTransform();
    this.drawTags(cars, toScreen);
    ctx.setTransform(tableToScreen);
    for (const ghost of ghosts) this.ghostSprites.draw(ctx, ghost);
    this.drawCars(cars, snapshot, seconds);
    if (snapshot.view)
      drawViewBoundary(
        ctx,
        snapshot.view,
        this.fullView ?? snapshot.view,
        cars.some(({ mine, racer }) => mine && racer.near_edge),
      );
    ctx.resetTransform();
    return cars
      .map(({ racer }) => toScreen(racer))
      .map(({ x, y }) => ({ x: x / this.pixelRatio, y: y / this.pixelRatio }));
  }

  /**
   * Tags are drawn before the cars, so they hide none. Each takes the first free place around its
   * car. In a crowd that has none, only the tags of this screen's own cars are drawn.
   */
  private drawTags(cars: CarInFrame[], toScreen: (point: Point) => Point): void {
    const reach = CAR_REACH * this.tiles.scale;
    const taken: Box[] = cars.map(({ racer }) => boxAround([toScreen(racer)], reach));
    for (const { tag, racer, mine } of sorted(cars, (a, b) => Number(b.mine) - Number(a.mine))) {
      if (!tag) continue;
      const { x, y } = toScreen(racer);
      const clear = reach + (4 + racer.height / 2) * this.tiles.scale;
      const boxAt = (left: number, top: number) => {
        return { left, top, right: left + tag.width, bottom: top + tag.height };
      };
      const above = boxAt(x - tag.width / 2, y - clear - tag.height);
      const places = [above, boxAt(x - tag.width / 2, y + clear)];
      if (mine)
        places.push(
          boxAt(x - clear - tag.width, y - tag.height / 2),
          boxAt(x + clear, y - tag.height / 2),
          boxAt(above.left, above.top - 1.5 * tag.height),
          boxAt(above.left, y + clear + 1.5 * tag.height),
        );
      const free = places.find((place) => !taken.some((other) => overlaps(other, place)));
      const place = free ?? (mine && above);
      if (!place) continue;
      taken.push(place);
      this.ctx.drawImage(tag, Math.round(place.left), Math.round(place.top));
    }
  }

  /** Advances the effects and sprites, and returns the cars to draw, lowest first. */
  private animate(snapshot: Snapshot, seconds: number): CarInFrame[] {
    this.effects.update(snapshot, seconds);
    const cars = snapshot.racers.map((racer, row) => {
      const graphics = this.carGraphics[row] as CarGraphics;
      const honks = snapshot.events.some((event) => event.kind === "horn" && event.racer === row);
      graphics.hornSeconds = honks ? HORN_SECONDS : graphics.hornSeconds - seconds;
      graphics.sprite.animate(racer, seconds);
      return { ...graphics, racer };
    });
    return cars.filter(({ racer }) => !racer.out).sort((a, b) => a.racer.height - b.racer.height);
  }

  private drawCars(cars: CarInFrame[], snapshot: Snapshot, seconds: number): void {
    const { ctx } = this;
    for (const { sprite, racer, mine } of cars) {
      if (racer.near_edge) drawRing(ctx, racer, "#ff4d55");
      else if (mine && (snapshot.phase === "countdown" || racer.held))
        drawRing(ctx, racer, "#ffd23f");
      sprite.drawShadow(ctx, racer);
      this.decorations.drawUnder(ctx, racer, snapshot.time);
    }
    this.effects.draw(ctx, seconds);
    for (const { sprite, racer, mine, hornSeconds } of cars) {
      sprite.draw(ctx, racer);
      this.decorations.drawOver(ctx, racer);
      if (hornSeconds > 0) drawHorn(ctx, racer);
      if (mine && racer.advice) drawCoachArrow(ctx, racer, racer.advice);
    }
  }
}
