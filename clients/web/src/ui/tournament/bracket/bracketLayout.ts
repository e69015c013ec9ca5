// Fits a bracket to a screen. Lengths are in em, so the size of the type scales all of it.

import type { Size } from "../../useElementSize";

/** These agree with `.heat-card` and `.heat-lines` in bracket.css. */
const [HEADING, LINE, FOOT] = [1.7, 1.5, 0.3];
const MOST_LINES_IN_A_COLUMN = 16;
const WIDTHS = { results: 16, names: 11, closed: 5 };
const CLOSED_HEIGHT = 1.5;
const [CARD_GAP, ROUND_GAP, TITLE_HEIGHT, TROPHY_WIDTH] = [0.5, 2, 3, 3.4];

/** In CSS pixels. */
const SCROLLED_TYPE = 14;
const LEGIBLE_TYPE = 12;
const SMALLEST_TYPE = 8;
const PHONE: Size = { width: 700, height: 420 };
/** As shares of the screen's height. */
const [SOFA_TYPE, LARGEST_TYPE] = [0.023, 0.055];
const STACKED_SHARE = 0.8;

export interface RoundShape {
  heatSizes: number[];
  /** Whether its heats need wider cards, as for places and times. */
  isWide: boolean;
  /** Lines below each heat's drivers, for the organiser's button. */
  extraLines: number;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface RoundLayout {
  left: number;
  width: number;
  /** A closed round has only a small box for each heat, with no names. */
  open: boolean;
  /** Fewer than the round has, if it is shown a page at a time. */
  heats: Box[];
}

export interface BracketLayout {
  typePx: number;
  width: number;
  height: number;
  rounds: RoundLayout[];
  trophy: Box;
}

/** The lines in each column of a heat's card. */
export function linesInAColumn(drivers: number): number {
  return Math.ceil(drivers / Math.ceil(drivers / MOST_LINES_IN_A_COLUMN));
}

/**
 * The round in `focus` is always open. Others are too, nearest first, while all can be read. If even
 * one round cannot be, the bracket scrolls or, with nobody to scroll it, shows that round in pages.
 */
export function layOutBracket(
  rounds: RoundShape[],
  focus: number,
  screen: Size,
  unattended: boolean,
  textScale = 1,
): BracketLayout {
  const distance = (round: number) => Math.abs(round - focus + 0.25);
  const byNeed = [...rounds.keys()].sort((a, b) => distance(a) - distance(b));
  const scrolled = () => arrange(rounds, byNeed, SCROLLED_TYPE * textScale, screen.height);
  if (screen.width < PHONE.width || screen.height < PHONE.height) return scrolled();
  const legible = legibleType(screen);
  for (let open = rounds.length; open > 0; open--) {
    const layout = largestThatFits(rounds, byNeed.slice(0, open), screen);
    const least = open === 1 && !unattended ? LEGIBLE_TYPE : legible;
    if (layout.typePx >= least) return layout;
  }
  if (!unattended) return scrolled();
  const heats = rounds[focus]?.heatSizes ?? [];
  for (let pages = 2; ; pages++) {
    const heatSizes = heats.slice(0, Math.ceil(heats.length / pages)).fill(Math.max(...heats));
    const paged = rounds.map((round, n) => (n === focus ? { ...round, heatSizes } : round));
    const layout = largestThatFits(paged, [focus], screen);
    if (layout.typePx >= legible || heatSizes.length <= 1) return layout;
  }
}

/** It gives up a little size to stack a round's heats, which looks more like a bracket. */
function largestThatFits(rounds: RoundShape[], open: number[], screen: Size): BracketLayout {
  let [best, smallest]: [BracketLayout | undefined, number] = [undefined, SMALLEST_TYPE];
  for (let typePx = Math.floor(LARGEST_TYPE * screen.height); typePx >= smallest; typePx -= 0.5) {
    const layout = arrange(rounds, open, typePx, screen.height);
    if (layout.width * typePx > screen.width || layout.height * typePx > screen.height) continue;
    if (!best) smallest = Math.max(STACKED_SHARE * typePx, legibleType(screen));
    if (!best || layout.width < best.width) best = layout;
  }
  return best ?? arrange(rounds, open, SMALLEST_TYPE, screen.height);
}

function legibleType({ height }: Size): number {
  return Math.max(SOFA_TYPE * height, LEGIBLE_TYPE);
}

function arrange(
  shapes: RoundShape[],
  open: number[],
  typePx: number,
  heightPx: number,
): BracketLayout {
  const grids = shapes.map((shape, n) => {
    const card = cardOf(shape, open.includes(n));
    const count = shape.heatSizes.length;
    const mostRows = Math.floor((heightPx / typePx - TITLE_HEIGHT) / (card.height + CARD_GAP));
    const columns = Math.ceil(count / Math.max(mostRows, 1));
    return { card, count, columns, rows: Math.ceil(count / columns) };
  });
  const depth = Math.max(...grids.map(({ card, rows }) => rows * (card.height + CARD_GAP)));
  let nextLeft = 0;
  const rounds = grids.map(({ card, count, columns, rows }, n) => {
    const [left, width] = [nextLeft, columns * (card.width + CARD_GAP) - CARD_GAP];
    nextLeft += width + ROUND_GAP;
    const heats = Array.from({ length: count }, (_, heat) => ({
      ...card,
      left: left + Math.floor(heat / rows) * (card.width + CARD_GAP),
      top: TITLE_HEIGHT + (((heat % rows) + 0.5) * depth) / rows - card.height / 2,
    }));
    return { left, width, open: open.includes(n), heats };
  });
  const top = TITLE_HEIGHT + (depth - TROPHY_WIDTH) / 2;
  const trophy = { left: nextLeft, top, width: TROPHY_WIDTH, height: TROPHY_WIDTH };
  return { typePx, width: nextLeft + TROPHY_WIDTH, height: TITLE_HEIGHT + depth, rounds, trophy };
}

function cardOf({ heatSizes, isWide, extraLines }: RoundShape, open: boolean): Size {
  if (!open) return { width: WIDTHS.closed, height: CLOSED_HEIGHT };
  const drivers = Math.max(...heatSizes);
  const lines = linesInAColumn(drivers);
  return {
    width: Math.ceil(drivers / lines) * (isWide ? WIDTHS.results : WIDTHS.names),
    height: HEADING + (lines + extraLines) * LINE + FOOT,
  };
}

/**
 * An SVG path from each round to the next. Drivers are seeded afresh for every round, so all of a
 * round's heats join one line, and no heat leads to any one heat.
 */
export function connectorsOf({ rounds, trophy }: BracketLayout): string {
  const middle = ({ top, height }: Box) => top + height / 2;
  return rounds
    .map(({ left, width, heats }, n) => {
      const [x, next] = [left + width + ROUND_GAP / 2, rounds[n + 1]?.heats ?? [trophy]];
      const ys = [...heats, ...next].map(middle);
      return [
        ...heats.map((box) => `M${box.left + box.width} ${middle(box)}H${x}`),
        ...next.map((box) => `M${x} ${middle(box)}H${box.left}`),
        `M${x} ${Math.min(...ys)}V${Math.max(...ys)}`,
      ].join("");
    })
    .join("");
}
