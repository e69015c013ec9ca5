// The art of patches, which change a car's grip, and of the stains that go with them.

import {
  black,
  clipTo,
  ellipse,
  fill,
  shade,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";
import { bevel, blob, type PropArt, type PropCanvas, scatter, shadeDome } from "./artHelpers";

function puddle(color: string, opacity: string, extra?: (prop: PropCanvas) => void): PropArt {
  return {
    sprayColor: color,
    paint(prop) {
      const { ctx, w, h, r, random, light } = prop;
      const shape = blob(w / 2, h / 2, random, Math.min(0.07, 16 / r));
      for (let n = 0; n < 9; n++) {
        const [turn, out] = [random() * 7, 22 + random() * 26];
        shape.addPath(
          ellipse(Math.cos(turn) * (w / 2 + out), Math.sin(turn) * (h / 2 + out), 3 + random() * 7),
        );
      }
      stroke(ctx, shape, `${shade(color, -0.4)}66`, 4);
      fill(ctx, shape, color + opacity);
      clipTo(ctx, shape, () => extra?.(prop));
      bevel(prop, shape, 9, 0.9);
      const [shine, toward] = [new Path2D(), Math.atan2(light.y, light.x)];
      shine.ellipse(0, 0, w / 2 - r * 0.26, h / 2 - r * 0.26, 0, toward - 0.3, toward + 0.3);
      stroke(ctx, shine, white(0.65), 7);
    },
  };
}

function powder(color: string, grain: number): PropArt {
  return {
    sprayColor: color,
    paint(prop) {
      const { ctx, w, h, random } = prop;
      for (const fraction of [1.04, 0.92, 0.7])
        fill(ctx, blob((w / 2) * fraction, (h / 2) * fraction, random), `${color}70`);
      scatter(prop, (w * h) / 110, w * 0.55, h * 0.55, (n) =>
        fill(
          ctx,
          ellipse(0, 0, grain * (0.6 + random()), grain * 0.6, random() * 3),
          shade(color, n % 3 ? 0.4 : -0.25),
        ),
      );
    },
  };
}

function ripples({ ctx, w, h, random }: PropCanvas): void {
  for (const fraction of [0.3, 0.58, 0.86])
    stroke(ctx, blob((w / 2) * fraction, (h / 2) * fraction, random, 0.03), white(0.3), 3);
}

function bubbles(prop: PropCanvas, count: number, opacity: number): void {
  const { ctx, w, h, random } = prop;
  scatter(prop, count, w / 2 - 8, h / 2 - 8, () => {
    const size = 6 + random() ** 2 * 20;
    fill(ctx, ellipse(0, 0, size), white(opacity));
    stroke(ctx, ellipse(0, 0, size), random() < 0.5 ? "#b9a8f0aa" : "#8fd0f0cc", 1.6);
    fill(ctx, ellipse(prop.light.x * size * 0.5, prop.light.y * size * 0.5, size * 0.2), "#fff");
  });
}

export const PATCH_PROPS: Record<string, PropArt> = {
  milk: puddle("#f4f9ff", "ff", ({ ctx, w, h, random }) => {
    for (const fraction of [0.35, 0.65])
      stroke(ctx, blob((w / 2) * fraction, (h / 2) * fraction, random), "#b9cdea55", 5);
  }),
  honey: puddle("#e59a12", "e0"),
  juice: puddle("#ff9a2e", "c8"),
  ink: puddle("#1f2f8f", "f0"),
  coffee: puddle("#6b3d1e", "d8"),
  puddle: puddle("#5aa6c9", "d0", ripples),
  water: puddle("#2f8fe0", "88", ripples),
  oil: puddle("#17151f", "f2", ({ ctx, w, h, random }) => {
    const sheen = withColorStops(ctx.createLinearGradient(-w / 2, -h / 2, w / 2, h / 2), [
      "#b04cff66",
      "#2fd5ff66",
      "#ffe14c55",
      "#ff4ca866",
    ]);
    for (const fraction of [0.2, 0.42, 0.66])
      stroke(ctx, blob((w / 2) * fraction, (h / 2) * fraction, random, 0.16), sheen, 8);
  }),
  icing: puddle("#7a4526", "ff", (prop) =>
    scatter(prop, (prop.w * prop.h) / 900, prop.w / 2, prop.h / 2, (n) =>
      fill(
        prop.ctx,
        ellipse(0, 0, 8, 2.6, prop.random() * 3),
        ["#e5484d", "#3e8ef7", "#ffd23f", "#35b866", "#fff"][n % 5] as string,
      ),
    ),
  ),
  splash: {
    motion: "spin",
    reach: 1.6,
    paint: (prop) => puddle(prop.color, "b0", ripples).paint(prop),
  },
  dust: powder("#8fc8ff", 1.6),
  sand: powder("#f6dda2", 2),
  sawdust: powder("#f0cf90", 4.5),
  suds: {
    sprayColor: "#ffffff",
    paint(prop) {
      fill(prop.ctx, blob(prop.w / 2, prop.h / 2, prop.random), "#e4dcffcc");
      bubbles(prop, (prop.w * prop.h) / 520, 0.6);
    },
  },
  bubbles: { paint: (prop) => bubbles(prop, prop.r / 6, 0.3) },
  drops: {
    paint: (prop) =>
      scatter(prop, 4, prop.r, prop.r, () => {
        const size = 5 + prop.random() * 9;
        fill(prop.ctx, ellipse(2, 2, size), black(0.08));
        shadeDome(prop, 0, 0, size);
      }),
  },
  ring: {
    paint({ ctx, r, random }) {
      stroke(ctx, blob(r, r, random, 0.012), "#5a2f1238", 11);
      stroke(ctx, blob(r + 4, r + 4, random, 0.015), "#5a2f1244", 2.5);
    },
  },
};
