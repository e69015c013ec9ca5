import { type Context2D, canvasFont, drawText, fill, rect } from "../../../draw/canvasHelpers";
import { createContext, releaseCanvas } from "../../../draw/canvasMemory";
import { brightnessOf, liveryOf } from "../../../draw/cars/liveries";
import { isolated } from "../../../i18n/i18n";
import type { RaceInfo } from "../../../net/protocol";
import { personName } from "../../../serverText/names";
import type { StandingsLine } from "../../race/hud/standingsRows";
import { shortList } from "../../shortList";

const LONGEST_SIDE_PX = 1280;
/** Video encoders work in blocks of this size, and some take no other. */
const BLOCK_PX = 16;
/** The size of the type, as a share of the picture's mean side. */
const EM_SHARE = 1 / 38;
const STANDINGS_ROWS = 5;
const [PANEL, INK, CREAM, GOLD] = ["#1d2140d9", "#1d2140", "#fff6e3", "#ffd23f"];

/** What a clip says about itself. */
export interface ClipLabels {
  /** The grid row that it follows. */
  row: number;
  title: string;
  text: string;
}

/** A clip's frames: the race's canvas, with words painted on, since the HUD is not part of it. */
export class ClipPicture {
  private readonly ctx: Context2D;
  private readonly em: number;

  /** It takes the shape that `source` has now, and keeps it. */
  constructor(
    source: HTMLCanvasElement,
    private readonly race: RaceInfo,
    private readonly labels: ClipLabels,
  ) {
    const scale = Math.min(LONGEST_SIDE_PX / Math.max(source.width, source.height), 1);
    const side = (px: number) => Math.max(Math.round((px * scale) / BLOCK_PX), 1) * BLOCK_PX;
    this.ctx = createContext(side(source.width), side(source.height), true);
    this.em = Math.sqrt(this.canvas.width * this.canvas.height) * EM_SHARE;
  }

  get canvas(): HTMLCanvasElement {
    return this.ctx.canvas;
  }

  draw(source: HTMLCanvasElement, standings: StandingsLine[]): void {
    const { ctx, em } = this;
    const { width, height } = this.canvas;
    // A window that has changed shape is cropped to fit, and not stretched.
    const scale = Math.max(width / source.width, height / source.height);
    const [w, h] = [source.width * scale, source.height * scale];
    ctx.drawImage(source, (width - w) / 2, (height - h) / 2, w, h);
    if (standings.length > 1) this.drawStandings(standings);
    this.drawCaption();
    this.panel(width - 8.2 * em, 0.6 * em, 7.6 * em, 1.5 * em);
    // not translated: the name of the game
    drawText(ctx, "Tabletop Turbo", width - 4.4 * em, 1.38 * em, 0.9 * em, GOLD);
  }

  release(): void {
    releaseCanvas(this.canvas);
  }

  private drawStandings(order: StandingsLine[]): void {
    const { em, labels } = this;
    const followed = order.findIndex(({ row }) => row === labels.row);
    const shown = shortList(order.length, [followed], STANDINGS_ROWS);
    const lines = order.filter((_, index) => shown.includes(index));
    this.panel(0.6 * em, 0.6 * em, 9.6 * em, (1.3 * lines.length + 0.5) * em);
    for (const [n, { row, place }] of lines.entries()) {
      const [y, color] = [(1.5 + 1.3 * n) * em, row === labels.row ? GOLD : CREAM];
      drawText(this.ctx, `${place}`, 1.5 * em, y, 0.85 * em, color);
      this.drawBadge(row, 3 * em, y, em);
      this.write(
        personName(this.race.racers[row]?.name ?? ""),
        4.1 * em,
        y,
        0.85 * em,
        color,
        5.7 * em,
      );
    }
  }

  private drawCaption(): void {
    const { ctx, em } = this;
    const { row, title, text } = this.labels;
    const [top, mostWidth] = [this.canvas.height - 4.2 * em, this.canvas.width - 5.4 * em];
    const widthOf = (words: string, size: number) => {
      ctx.font = canvasFont(size);
      return Math.min(ctx.measureText(words).width, mostWidth);
    };
    const width = Math.max(widthOf(title, 0.85 * em), widthOf(text, 1.3 * em));
    this.panel(0.6 * em, top, width + 4.2 * em, 3.6 * em);
    this.drawBadge(row, 2.35 * em, top + 1.8 * em, 1.6 * em);
    this.write(title, 4.1 * em, top + em, 0.85 * em, GOLD, mostWidth);
    this.write(text, 4.1 * em, top + 2.35 * em, 1.3 * em, CREAM, mostWidth);
  }

  private drawBadge(row: number, x: number, y: number, height: number): void {
    const { color, number } = liveryOf(this.race.racers[row]?.color ?? CREAM, row);
    fill(this.ctx, rect(x, y, 1.5 * height, height, 0.25 * height), color);
    drawText(this.ctx, `${number}`, x, y, 0.8 * height, brightnessOf(color) > 133 ? INK : CREAM);
  }

  private panel(left: number, top: number, w: number, h: number): void {
    fill(this.ctx, rect(left + w / 2, top + h / 2, w, h, 0.5 * this.em), PANEL);
  }

  private write(
    text: string,
    x: number,
    y: number,
    size: number,
    color: string,
    most: number,
  ): void {
    const { ctx } = this;
    ctx.font = canvasFont(size);
    [ctx.textAlign, ctx.textBaseline, ctx.fillStyle] = ["left", "middle", color];
    ctx.fillText(isolated(text), x, y, most);
  }
}
