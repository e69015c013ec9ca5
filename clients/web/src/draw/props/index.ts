// Turns the parts of a course into pieces of scenery, so that what is seen is what is hit.

import { boxAround } from "../../maths";
import type { Part } from "../../net/protocol";
import {
  at,
  black,
  blend,
  dice,
  fill,
  line,
  oval,
  type Pen,
  SHADOW,
  slab,
  stroke,
  white,
  within,
} from "../paint";
import type { Piece } from "../themes/theme";
import { BATH } from "./bath";
import { GAMES } from "./games";
import { KITCHEN } from "./kitchen";
import { type Art, across, type Prop, raised } from "./prop";
import { SPILLS } from "./spills";
import { STUDY } from "./study";
import { TOOLS } from "./tools";

export type Kind = "decals" | "patches" | "pits" | "ramps" | "obstacles";

const ARTS: Record<string, Art> = { ...SPILLS, ...KITCHEN, ...STUDY, ...GAMES, ...TOOLS, ...BATH };
const block: Art = { height: 50, paint: (prop) => raised(prop, prop.outline, prop.color, 8) };
const tint: Art = {
  paint: ({ pen, outline, color }) => fill(pen, outline, `${color.slice(0, 7)}88`),
};
const hole: Art = { paint: ({ pen, outline }) => fill(pen, outline, "#120c12") };

/** For a part whose name has no art of its own. */
const PLAIN: Record<Kind, Art> = {
  decals: tint,
  patches: tint,
  pits: hole,
  ramps: { ...block, height: 20 },
  obstacles: block,
};

const SHADOW_LAYERS = 9;
const TOWARD_LIGHT = Math.atan2(-SHADOW.y, -SHADOW.x);

export function artOf(part: Part, kind: Kind): Art {
  return Object.hasOwn(ARTS, part.name) ? (ARTS[part.name] as Art) : PLAIN[kind];
}

export function outlineOf({ shape, w, h }: Part, corner = 5): Path2D {
  return shape === "rect" ? slab(0, 0, w, h, corner) : oval(0, 0, w / 2, h / 2);
}

export function boxOf({ x, y, w, h, angle }: Part, margin: number) {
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
export function shadowOf(part: Part, kind: Kind): Piece {
  const { height = 0, corner } = artOf(part, kind);
  const outline = outlineOf(part, corner);
  return {
    box: boxOf(part, height + 10),
    paint(pen) {
      for (let layer = height ? SHADOW_LAYERS : 0; layer > 0; layer--) {
        const reach = height * (0.25 + (0.75 * layer) / SHADOW_LAYERS) * (layer > 3 ? 0.8 : 0.35);
        at(pen, part.x + SHADOW.x * reach, part.y + SHADOW.y * reach, part.angle, () =>
          fill(pen, outline, black(0.05)),
        );
      }
    },
  };
}

export function pieceOf(part: Part, kind: Kind): Piece {
  const art = artOf(part, kind);
  const { x, y, w, h, angle, label } = part;
  const outline = outlineOf(part, art.corner);
  const light = { x: Math.cos(TOWARD_LIGHT - angle), y: Math.sin(TOWARD_LIGHT - angle) };
  const color = part.color ?? "#3e8ef7";
  const paint = (pen: Pen) => {
    const prop = {
      pen,
      w,
      h,
      r: Math.min(w, h) / 2,
      outline,
      color,
      label,
      light,
      roll: dice(x * 7 + y * 13),
    };
    art.paint(prop);
    if (kind === "ramps") markRamp(prop);
  };
  return { box: boxOf(part, 70), paint: (pen) => at(pen, x, y, angle, () => paint(pen)) };
}

/** Whatever it is made of, a ramp brightens toward its lip and bears chevrons. */
function markRamp({ pen, w, h, outline }: Prop): void {
  within(pen, outline, () => {
    fill(
      pen,
      outline,
      blend(pen.createLinearGradient(-w / 2, 0, w / 2, 0), [black(0.28), black(0), white(0.22)]),
    );
  });
  const count = Math.max(Math.floor(h / 80), 1);
  across((-(count - 1) * 80) / 2, h / 2 - 30, 80, (y) => {
    const chevron = line(-w * 0.1 - 11, y - 21, -w * 0.1 + 11, y, -w * 0.1 - 11, y + 21);
    stroke(pen, chevron, black(0.55), 14);
    stroke(pen, chevron, "#fff6e3", 8);
  });
}
