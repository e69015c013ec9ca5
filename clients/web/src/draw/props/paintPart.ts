// Turns the parts of a course into pieces of scenery. Each is painted in the outline that cars
// collide with. The kind `pits` means holes, and not the pit lane.

import { boxAround } from "../../maths";
import type { Part, PropInfo } from "../../net/protocol";
import { ownValue } from "../../ownValue";
import {
  black,
  type Context2D,
  clipTo,
  drawAt,
  ellipse,
  fill,
  polyline,
  rect,
  SHADOW,
  seededRandom,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";
import type { SceneryPiece } from "../table/sceneryPlacement";
import { type PropArt, type PropCanvas, raised, repeatAlong } from "./artHelpers";
import { BATHROOM_PROPS } from "./bathroom";
import { DESK_PROPS } from "./desk";
import { GAMES_PROPS } from "./games";
import { ITEM_PROPS } from "./items";
import { KITCHEN_PROPS } from "./kitchen";
import { PATCH_PROPS } from "./liquidsAndPowders";
import { PARTY_PROPS } from "./party";
import { POOL_PROPS } from "./pool";
import { SANDPIT_PROPS } from "./sandpit";
import { SET_PIECE_PROPS } from "./setPieces";
import { WORKSHOP_PROPS } from "./workshop";

/** A ready-made part, and the list of a course that it belongs in. */
export type PartKind = PropInfo["kind"];

const ART_BY_NAME: Record<string, PropArt> = {
  ...PATCH_PROPS,
  ...KITCHEN_PROPS,
  ...DESK_PROPS,
  ...POOL_PROPS,
  ...SANDPIT_PROPS,
  ...WORKSHOP_PROPS,
  ...BATHROOM_PROPS,
  ...PARTY_PROPS,
  ...GAMES_PROPS,
  ...SET_PIECE_PROPS,
  ...ITEM_PROPS,
};
const block: PropArt = { height: 50, paint: (prop) => raised(prop, prop.outline, prop.color, 8) };
const tint: PropArt = {
  paint: ({ ctx, outline, color }) => fill(ctx, outline, `${color.slice(0, 7)}88`),
};
const hole: PropArt = { paint: ({ ctx, outline }) => fill(ctx, outline, "#120c12") };

/** For a part whose name has no art of its own. */
const DEFAULT_ART: Record<PartKind, PropArt> = {
  decals: tint,
  patches: tint,
  pits: hole,
  ramps: { ...block, height: 20 },
  obstacles: block,
  bodies: { ...block, motion: "roll" },
  set_pieces: block,
  item_boxes: ITEM_PROPS.box as PropArt,
};

const SHADOW_LAYERS = 9;
const TOWARD_LIGHT = Math.atan2(-SHADOW.y, -SHADOW.x);

export function partArt(part: Part, kind: PartKind): PropArt {
  return ownValue(ART_BY_NAME, part.name) ?? DEFAULT_ART[kind];
}

export function partOutline({ shape, w, h }: Part, cornerRadius = 5): Path2D {
  return shape === "rect" ? rect(0, 0, w, h, cornerRadius) : ellipse(0, 0, w / 2, h / 2);
}

export function partBox({ x, y, w, h, angle }: Part, margin: number) {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const [dx, dy] = [(cos * w + sin * h) / 2, (sin * w + cos * h) / 2];
  return boxAround(
    [
      { x: x - dx, y: y - dy },
      { x: x + dx, y: y + dy },
    ],
    margin,
  );
}

/** The shadow is the outline swept away from the light, darkest where the part meets the table. */
export function partShadow(part: Part, kind: PartKind): SceneryPiece {
  const { height = 0, cornerRadius } = partArt(part, kind);
  const outline = partOutline(part, cornerRadius);
  return {
    box: partBox(part, height + 10),
    paint(ctx) {
      for (let layer = height ? SHADOW_LAYERS : 0; layer > 0; layer--) {
        const reach = height * (0.25 + (0.75 * layer) / SHADOW_LAYERS) * (layer > 3 ? 0.8 : 0.35);
        drawAt(ctx, part.x + SHADOW.x * reach, part.y + SHADOW.y * reach, part.angle, () =>
          fill(ctx, outline, black(0.05)),
        );
      }
    },
  };
}

export function partPiece(part: Part, kind: PartKind): SceneryPiece {
  const art = partArt(part, kind);
  const { x, y, w, h, angle, label } = part;
  const outline = partOutline(part, art.cornerRadius);
  const light = { x: Math.cos(TOWARD_LIGHT - angle), y: Math.sin(TOWARD_LIGHT - angle) };
  const color = part.color ?? "#3e8ef7";
  const paint = (ctx: Context2D) => {
    const prop = {
      ctx,
      w,
      h,
      r: Math.min(w, h) / 2,
      outline,
      color,
      label,
      light,
      random: seededRandom(x * 7 + y * 13),
    };
    art.paint(prop);
    if (kind === "ramps") markRamp(prop);
  };
  return {
    box: partBox(part, 70 + ((art.reach ?? 0) * w) / 2),
    paint: (ctx) => drawAt(ctx, x, y, angle, () => paint(ctx)),
  };
}

/** Whatever its art, a ramp is shaded brighter toward its high end and marked with chevrons. */
function markRamp({ ctx, w, h, outline }: PropCanvas): void {
  clipTo(ctx, outline, () => {
    fill(
      ctx,
      outline,
      withColorStops(ctx.createLinearGradient(-w / 2, 0, w / 2, 0), [
        black(0.28),
        black(0),
        white(0.22),
      ]),
    );
  });
  const count = Math.max(Math.floor(h / 80), 1);
  repeatAlong((-(count - 1) * 80) / 2, h / 2 - 30, 80, (y) => {
    const chevron = polyline(-w * 0.1 - 11, y - 21, -w * 0.1 + 11, y, -w * 0.1 - 11, y + 21);
    stroke(ctx, chevron, black(0.55), 14);
    stroke(ctx, chevron, "#fff6e3", 8);
  });
}
