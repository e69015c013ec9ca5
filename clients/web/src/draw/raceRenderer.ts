import { isCrowded } from "../fieldSize";
import { type Box, boxAround, contains, grown, type Point } from "../maths";
import type { BodyInfo, Guide, RacerInfo } from "../net/protocol";
import type { Racer, Snapshot } from "../net/wireFormat";
import { prefersReducedMotion } from "../reducedMotion";
import { BodyLayer } from "./bodies/bodyLayer";
import { CarDecorations } from "./bodies/carDecorations";
import type { Camera, CameraPose } from "./cameras";
import type { Context2D } from "./canvasHelpers";
import { CarEffects } from "./cars/carEffects";
import { CarLabels, type LabelledCar, type PlacedTag } from "./cars/carLabels";
import { CarSprite } from "./cars/carSprite";
import { type GhostCar, GhostSprites } from "./cars/ghostSprites";
import type { TagText } from "./cars/nameTags";
import {
  drawCoachArrow,
  drawFlash,
  drawGuide,
  drawHorn,
  drawRing,
  drawViewBoundary,
  type ViewSize,
} from "./overlays";
import type { Scenery } from "./table/scenery";
import { TileLevels } from "./table/tileLevels";

const MAX_PIXELS = 1920 * 1200;
/** Further out than this, cars are drawn larger than life, so that their noses still show. */
const LEAST_CAR_ZOOM = 0.6;
const HORN_SECONDS = 0.35;
/** How far off the screen a car can be and still show, by its flame or its shadow. */
const CAR_MARGIN = 90;
/** Cars this near the screen leave marks and dust, as the camera may soon pass there. */
const EFFECTS_MARGIN = 350;

/** Who is in the race, and what to draw besides their cars. */
export interface RenderOptions {
  racers: RacerInfo[];
  bodies: BodyInfo[];
  /** To darken what lies outside the shared view: its size before any tightening or widening. */
  maskedView?: ViewSize;
  /** The grid rows of the cars whose drivers look at this screen. */
  myRows: number[];
  /** By grid row. With none, neither tags nor numbers are drawn. */
  tags?: TagText[];
  guide?: Guide | null;
  /** Whether an arrow shows the way to a flashing car that is out of shot. */
  pointsToFlashes?: boolean;
}

/** The grid rows that a frame draws attention to, besides the screen's own. */
export interface Highlights {
  flashing: number[];
  /** Where there is no room for every name, those that are shown besides the prominent ones. */
  featured?: number[];
  /** The car that a spectator's camera is on, if it needs picking out as a driver's own does. */
  followed?: number;
}

interface CarGraphics {
  sprite: CarSprite;
  mine: boolean;
  hornSeconds: number;
}

type CarInFrame = CarGraphics & { racer: Racer; flashing: boolean; label: LabelledCar };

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
  private readonly tiles: TileLevels;
  private readonly effects: CarEffects;
  private readonly carGraphics: CarGraphics[];
  private readonly ghostSprites: GhostSprites;
  private readonly bodies: BodyLayer;
  private readonly decorations: CarDecorations;
  private readonly labels: CarLabels | undefined;
  private shownSeconds = 0;

  constructor(
    private readonly ctx: Context2D,
    scenery: Scenery,
    private readonly options: RenderOptions,
    private readonly camera: Camera,
    /** The canvas's last renderer, which this replaces. Its tiles are kept if they still fit. */
    previous?: RaceRenderer,
  ) {
    const { canvas } = ctx;
    const { racers, bodies, myRows, tags } = options;
    const [w, h] = [canvas.clientWidth, canvas.clientHeight];
    const pixelRatio = Math.min(devicePixelRatio, 2, Math.sqrt(MAX_PIXELS / (w * h)));
    canvas.width = Math.round(w * pixelRatio);
    canvas.height = Math.round(h * pixelRatio);
    const scale = pixelRatio * camera.scale(w, h);
    this.pixelRatio = pixelRatio;
    const zoomsOut = camera.zoomsOut ?? false;
    const kept = previous?.tiles.fit(scenery, scale, zoomsOut) ? previous.tiles : undefined;
    if (!kept) previous?.release();
    this.tiles = kept ?? new TileLevels(scenery, scale, canvas, zoomsOut);
    this.bodies = new BodyLayer(bodies, scale);
    this.decorations = new CarDecorations(scale);
    this.ghostSprites = new GhostSprites(scale, pixelRatio);
    this.effects = new CarEffects(scenery, this.tiles);
    const tagScale = pixelRatio * Math.max(Math.min(w, h) / 800, 1);
    this.labels = tags && new CarLabels(ctx, racers, tags, scale, tagScale);
    this.carGraphics = racers.map((info, row) => ({
      // Turning wheels take many strokes a frame, and in a crowd nobody looks at the others'.
      sprite: new CarSprite(info, scale, !isCrowded(options) || myRows.includes(row)),
      mine: myRows.includes(row),
      hornSeconds: 0,
    }));
  }

  release(): void {
    this.tiles.release();
  }

  /** Returns where each grid row's car is on the page, so that the HUD can keep out of their way. */
  draw(snapshot: Snapshot, seconds: number, ghosts: GhostCar[], highlights: Highlights): Point[] {
    const { ctx, tiles, labels } = this;
    const { guide, maskedView, pointsToFlashes } = this.options;
    const cameraPose = this.camera.update(snapshot, seconds);
    const transform = tileTransform(cameraPose, tiles.scale, ctx.canvas);
    const tableToScreen = transform.scale(tiles.scale);
    const { a, b, c, d, e, f } = tableToScreen;
    const toScreen = ({ x, y }: Point) => ({ x: a * x + c * y + e, y: b * x + d * y + f });
    const screen = { left: 0, top: 0, right: ctx.canvas.width, bottom: ctx.canvas.height };
    const visible = visibleBox(tableToScreen, ctx.canvas);
    this.effects.update(snapshot, seconds, grown(visible, EFFECTS_MARGIN));
    const all = this.animate(snapshot, seconds, highlights, toScreen);
    const inShot = grown(screen, CAR_MARGIN * tiles.scale);
    const zoom = this.camera.zoomsOut ? (cameraPose.rotation?.zoom ?? 1) : 1;
    const carZoom = Math.max(zoom, LEAST_CAR_ZOOM);
    labels?.zoomTo(carZoom);
    const cars = all
      .filter(({ racer, label }) => !racer.out && contains(inShot, label))
      .sort((a, b) => a.racer.height - b.racer.height || Number(a.mine) - Number(b.mine));
    const tags = this.placeTags(cars, highlights.featured);
    // While cars race, a tag lies under them, so that it hides none.
    const onTop = ({ car }: PlacedTag) =>
      highlights.flashing.includes(car.row) || (car.prominent && snapshot.phase === "countdown");

    tiles.draw(ctx, transform);
    if (guide) drawGuide(ctx, guide.dashes, toScreen, tiles.scale);
    ctx.setTransform(tableToScreen);
    this.bodies.draw(ctx, snapshot, seconds, visible);
    this.drawMarksUnder(cars, snapshot);
    ctx.resetTransform();
    for (const tag of tags) if (!onTop(tag)) labels?.drawTag(tag);
    ctx.setTransform(tableToScreen);
    for (const ghost of ghosts) this.ghostSprites.draw(ctx, ghost);
    this.drawCars(cars, snapshot, seconds, carZoom / zoom);
    ctx.resetTransform();
    for (const { racer, label } of cars) if (!racer.falling) labels?.drawNumber(label);
    for (const tag of tags) if (onTop(tag)) labels?.drawTag(tag);
    ctx.setTransform(tableToScreen);
    if (snapshot.view && maskedView) {
      const danger = all.some(({ mine, racer }) => mine && racer.near_edge && !racer.out);
      drawViewBoundary(ctx, snapshot.view, maskedView, danger);
    }
    ctx.resetTransform();
    for (const { flashing, racer, label } of pointsToFlashes ? all : [])
      if (flashing && !racer.out && !contains(inShot, label)) labels?.drawPointer(label);
    return all.map(({ label }) => ({ x: label.x / this.pixelRatio, y: label.y / this.pixelRatio }));
  }

  private placeTags(cars: CarInFrame[], featured?: number[]): PlacedTag[] {
    const all = cars.map(({ label }) => label);
    const named = all
      .filter(({ row, prominent }) => prominent || !featured || featured.includes(row))
      .sort((a, b) => Number(b.prominent) - Number(a.prominent) || a.row - b.row);
    return this.labels?.placeTags(named, all) ?? [];
  }

  /** Advances the sprites, and returns every car by its grid row. */
  private animate(
    snapshot: Snapshot,
    seconds: number,
    highlights: Highlights,
    toScreen: (point: Point) => Point,
  ): CarInFrame[] {
    this.shownSeconds += seconds;
    return snapshot.racers.map((racer, row) => {
      const graphics = this.carGraphics[row] as CarGraphics;
      const honks = snapshot.events.some((event) => event.kind === "horn" && event.racer === row);
      graphics.hornSeconds = honks ? HORN_SECONDS : graphics.hornSeconds - seconds;
      graphics.sprite.animate(racer, seconds);
      const flashing = highlights.flashing.includes(row);
      const prominent = flashing || graphics.mine || row === highlights.followed;
      const label = { ...toScreen(racer), row, height: racer.height, prominent };
      return { ...graphics, racer, flashing, label };
    });
  }

  private drawMarksUnder(cars: CarInFrame[], snapshot: Snapshot): void {
    const { ctx } = this;
    const easilyLost = snapshot.phase === "countdown" || isCrowded(snapshot);
    for (const { racer, label, flashing } of cars) {
      if (flashing) drawFlash(ctx, racer, prefersReducedMotion() ? 0.3 : this.shownSeconds);
      if (racer.near_edge) drawRing(ctx, racer, "#ff4d55");
      else if (label.prominent && !flashing && (easilyLost || racer.held))
        drawRing(ctx, racer, "#fff");
    }
  }

  private drawCars(cars: CarInFrame[], snapshot: Snapshot, seconds: number, size: number): void {
    const { ctx } = this;
    for (const { sprite, racer, label } of cars) {
      sprite.drawShadow(ctx, racer);
      // In a crowd nearly every car is in a slipstream, and so many streaks would hide the cars.
      const showsTow = label.prominent || !isCrowded(snapshot);
      this.decorations.drawUnder(ctx, racer, snapshot.time, showsTow);
    }
    this.effects.draw(ctx, seconds);
    for (const { sprite, racer, mine, hornSeconds } of cars) {
      ctx.save();
      ctx.transform(size, 0, 0, size, racer.x * (1 - size), racer.y * (1 - size));
      sprite.draw(ctx, racer);
      this.decorations.drawOver(ctx, racer);
      if (hornSeconds > 0) drawHorn(ctx, racer);
      if (mine && racer.advice) drawCoachArrow(ctx, racer, racer.advice);
      ctx.restore();
    }
  }
}
