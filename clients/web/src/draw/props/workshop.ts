// Props for the workbench.

import { t } from "@lingui/core/macro";
import { TAU } from "../../maths";
import {
  black,
  clipTo,
  drawAt,
  drawText,
  ellipse,
  fill,
  polygon,
  polyline,
  rect,
  shade,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";
import { wood } from "../textures";
import {
  bevel,
  blob,
  cylinderGradient,
  glint,
  type PropArt,
  type PropCanvas,
  raised,
  raisedWithShadow,
  repeatAlong,
  repeatAround,
  STEEL,
  sunken,
} from "./artHelpers";

const timber = wood("#ecc98c", 130, 0);

function hexagon(r: number): Path2D {
  const corners = Array.from({ length: 6 }, (_, n) => [
    Math.cos((n * TAU) / 6) * r,
    Math.sin((n * TAU) / 6) * r,
  ]);
  return polygon(...corners.flat());
}

function machinedSteel({ ctx, light, w }: PropCanvas): CanvasGradient {
  // Older browsers have no conic gradient, and get rings.
  const gradient =
    ctx.createConicGradient?.(Math.atan2(light.y, light.x), 0, 0) ??
    ctx.createRadialGradient(0, 0, 0, 0, 0, w);
  return withColorStops(gradient, [
    ...[
      "#fff",
      "#9aa4b3",
      "#7d8796",
      "#c3ccd8",
      "#f4f8fc",
      "#9aa4b3",
      "#7d8796",
      "#c3ccd8",
      "#fff",
    ],
  ]);
}

const rod: PropArt = {
  height: 22,
  paint: (prop) => fill(prop.ctx, prop.outline, cylinderGradient(prop, prop.h, STEEL)),
};

const opening: PropArt = {
  cornerRadius: 14,
  paint(prop) {
    stroke(prop.ctx, prop.outline, "#6b4520", 12);
    fill(prop.ctx, prop.outline, "#120c12");
    bevel(prop, prop.outline, -18, 0.5);
  },
};

const plank: PropArt = {
  height: 70,
  paint: (prop) => raised(prop, prop.outline, timber(prop.ctx), 8),
};

export const WORKSHOP_PROPS: Record<string, PropArt> = {
  rod,
  hole: opening,
  slot: opening,
  block: plank,
  wedge: { ...plank, height: 26 },
  vice: {
    height: 110,
    cornerRadius: 12,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      raised(prop, prop.outline, shade(color, -0.35), 10);
      raisedWithShadow(prop, rect(0, -h * 0.12, w * 0.5, h * 0.72, 26), shade(color, -0.15), 12);
      raisedWithShadow(prop, rect(0, h * 0.38, w, h * 0.24, 6), "#b4bdca", 5);
      repeatAlong(10 - w / 2, w / 2 - 24, 13, (x) => {
        stroke(ctx, polyline(x, h * 0.29, x + 16, h * 0.47), black(0.3), 2);
        stroke(ctx, polyline(x + 16, h * 0.29, x, h * 0.47), black(0.3), 2);
      });
      raisedWithShadow(prop, rect(0, -h * 0.2, w * 0.84, 18, 9), "#dfe5ee", 14);
      for (const x of [-w * 0.42, 0, w * 0.42])
        raisedWithShadow(prop, ellipse(x, -h * 0.2, x ? 19 : 30), "#c3ccd8", 10);
    },
  },
  saw: {
    motion: "spin",
    height: 12,
    paint(prop) {
      const { ctx, r } = prop;
      repeatAround(prop, 36, () =>
        fill(ctx, polygon(r * 0.86, -r * 0.08, r * 1.01, r * 0.07, r * 0.86, r * 0.08), "#dfe5ee"),
      );
      fill(ctx, ellipse(0, 0, r * 0.9), machinedSteel(prop));
      repeatAlong(r * 0.5, r * 0.88, 9, (ring) =>
        stroke(ctx, ellipse(0, 0, ring), black(0.06), 1.5),
      );
      repeatAround(prop, 4, () => {
        stroke(ctx, polyline(r * 0.66, 0, r * 0.89, 0), "#4a3320", 2 + r * 0.01);
        fill(ctx, ellipse(r * 0.66, 0, r * 0.035), "#4a3320");
      });
      raised(prop, ellipse(0, 0, r * 0.44), "#d9343a", 4);
      drawText(
        ctx,
        t({ message: "FINE CUT", comment: "Printed on a saw blade" }),
        0,
        -r * 0.24,
        r * 0.11,
        "#fff6e3",
        r * 0.55,
      );
      drawText(
        ctx,
        t({ message: "36 teeth", comment: "Printed on a saw blade" }),
        0,
        r * 0.25,
        r * 0.09,
        "#fff6e3",
        r * 0.55,
      );
      sunken(prop, ellipse(0, 0, r * 0.12), "#a87c42", 8);
    },
  },
  tin: {
    height: 170,
    paint(prop) {
      const { ctx, r, color, random } = prop;
      raised(prop, prop.outline, machinedSteel(prop), 6);
      sunken(prop, ellipse(0, 0, r * 0.93), "#8d97a6", 5);
      raised(prop, ellipse(0, 0, r * 0.86), machinedSteel(prop), 4);
      sunken(prop, ellipse(0, 0, r * 0.79), color, 22);
      for (const fraction of [0.2, 0.42])
        stroke(ctx, blob(r * fraction, r * fraction, random, 0.12), white(0.18), 7);
      drawAt(ctx, r * 0.82, 0, 0, () =>
        raised(prop, blob(r * 0.14, r * 0.22, random, 0.2), color, 4),
      );
      glint(prop, r * 0.58, 9, 0.45);
    },
  },
  measure: {
    height: 80,
    cornerRadius: 40,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, "#2a2c3a", 8);
      raised(prop, rect(0, 0, prop.w - 30, prop.h - 30, 60), color, 10);
      sunken(prop, ellipse(0, 0, r * 0.6), "#2a2c3a", 6);
      const length = t({ message: "5 m", comment: "Printed on a tape measure: five metres" });
      drawText(ctx, length, 0, 3, r * 0.5, color, r * 1.1);
    },
  },
  shaft: {
    height: 50,
    cornerRadius: 24,
    paint(prop) {
      const { ctx, w, h } = prop;
      fill(ctx, prop.outline, cylinderGradient(prop, h, "#e0a04a"));
      fill(ctx, rect(-w * 0.29, 0, w * 0.42, h, 24), cylinderGradient(prop, h, "#33364a"));
      repeatAlong(-w * 0.45, -w * 0.12, 20, (x) =>
        stroke(ctx, polyline(x, -h * 0.36, x, h * 0.36), black(0.45), 4),
      );
    },
  },
  hammer: {
    height: 90,
    cornerRadius: 14,
    paint(prop) {
      const { ctx, w, h } = prop;
      raised(prop, prop.outline, "#59616f", 12);
      raised(prop, rect(0, h * 0.37, w, h * 0.26, 14), "#d5dce6", 10);
      raised(prop, rect(0, -h * 0.35, w, h * 0.3, 14), "#aab3c1", 8);
      fill(ctx, polygon(-13, -h / 2, 13, -h / 2, 0, -h * 0.2), "#22232e");
    },
  },
  grip: {
    height: 70,
    cornerRadius: 42,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      fill(ctx, prop.outline, cylinderGradient(prop, h, color));
      for (const y of [-0.27, 0, 0.27])
        fill(ctx, rect(-w * 0.08, h * y, w * 0.6, h * 0.11, 9), black(0.6));
    },
  },
  level: {
    height: 55,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      raised(prop, prop.outline, color, 8);
      for (const side of [-1, 1]) {
        raised(prop, rect(side * (w / 2 - 20), 0, 40, h, 6), "#2a2c3a", 5);
        sunken(prop, ellipse(side * w * 0.3, 0, h * 0.26), "#8f6533", 8);
      }
      sunken(prop, rect(0, 0, w * 0.26, h * 0.42, 20), "#9be84a", 7);
      fill(ctx, ellipse(6, 0, 20, 12), white(0.8));
      for (const x of [-26, 26]) stroke(ctx, polyline(x, -h * 0.2, x, h * 0.2), black(0.7), 2);
    },
  },
  nut: {
    motion: "roll",
    height: 30,
    paint(prop) {
      raised(prop, hexagon(prop.r * 1.08), "#a9b2c0", 5);
      fill(prop.ctx, ellipse(0, 0, prop.r * 0.84), machinedSteel(prop));
      sunken(prop, ellipse(0, 0, prop.r * 0.48), "#3d3440", 6);
    },
  },
  screw: {
    height: 18,
    paint(prop) {
      const { ctx, w, h, r } = prop;
      const shank = polygon(
        -w / 2,
        -r * 0.75,
        w * 0.36,
        -r * 0.75,
        w / 2,
        0,
        w * 0.36,
        r * 0.75,
        -w / 2,
        r * 0.75,
      );
      fill(ctx, shank, cylinderGradient(prop, h, "#d9ae4a"));
      clipTo(ctx, shank, () =>
        repeatAlong(-w * 0.2, w / 2, 9, (x) =>
          stroke(ctx, polyline(x, -r, x + 6, r), black(0.45), 2.5),
        ),
      );
      fill(
        ctx,
        polygon(-w / 2, -r * 1.3, 18 - w / 2, -r * 0.7, 18 - w / 2, r * 0.7, -w / 2, r * 1.3),
        cylinderGradient(prop, h * 1.3, "#d9ae4a"),
      );
    },
  },
  washer: {
    paint(prop) {
      stroke(prop.ctx, ellipse(0, 0, prop.r * 0.7), black(0.3), prop.r * 0.6 + 3);
      stroke(prop.ctx, ellipse(0, 0, prop.r * 0.7), machinedSteel(prop), prop.r * 0.6);
    },
  },
  shaving: {
    paint({ ctx, r }) {
      const curl = Array.from({ length: 60 }, (_, n) => [
        (Math.cos(n / 4.5) * r * n) / 60,
        (Math.sin(n / 4.5) * r * n) / 75,
      ]);
      stroke(ctx, polyline(...curl.flat()), "#7a522066", 11);
      stroke(ctx, polyline(...curl.flat()), "#f7e2b4", 7.5);
    },
  },
};
