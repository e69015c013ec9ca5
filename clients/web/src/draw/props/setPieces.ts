// Things that act to a timetable, and their fittings. Each faces along x, the way that it goes.

import {
  black,
  clipTo,
  drawAt,
  ellipse,
  fill,
  polygon,
  polyline,
  rect,
  shade,
  stroke,
} from "../canvasHelpers";
import {
  cylinderGradient,
  type PropArt,
  raised,
  raisedWithShadow,
  repeatAlong,
  STEEL,
  shadeDome,
  sunken,
} from "./artHelpers";
import { POOL_PROPS } from "./pool";

const CUE_RADII = 17;

export const SET_PIECE_PROPS: Record<string, PropArt> = {
  // not translated: its name in a table's file
  "poised cue": {
    reach: CUE_RADII,
    paint(prop) {
      const [w, h] = [prop.r * CUE_RADII, prop.r * 1.6];
      const outline = rect(0, 0, w, h, h / 2);
      drawAt(prop.ctx, prop.r - w / 2, 0, 0, () => {
        drawAt(prop.ctx, 10, 18, 0, () => fill(prop.ctx, outline, black(0.22)));
        POOL_PROPS.cue?.paint({ ...prop, w, h, outline });
      });
    },
  },
  ladybird: {
    height: 50,
    reach: 1.5,
    paint(prop) {
      const { ctx, r } = prop;
      for (const side of [-1, 1]) {
        for (const x of [-0.5, 0, 0.5])
          stroke(ctx, polyline(x * r, 0, x * r * 1.5, side * r * 1.1), "#23232e", r * 0.1);
        stroke(ctx, ellipse(-r * 1.22, side * r * 0.2, r * 0.17), "#d9ae4a", r * 0.11);
      }
      stroke(ctx, polyline(-r * 1.2, 0, 0, 0), "#d9ae4a", r * 0.13);
      fill(ctx, ellipse(r * 0.66, 0, r * 0.42, r * 0.5), "#23232e");
      fill(ctx, ellipse(-r * 0.1, 0, r * 0.88), "#e5343a");
      stroke(ctx, polyline(-r * 0.96, 0, r * 0.76, 0), "#23232e", r * 0.06);
      for (const side of [-r, r]) {
        for (const [x, y] of [
          [0.3, 0.36],
          [-0.14, 0.58],
          [-0.55, 0.3],
        ] as const)
          fill(ctx, ellipse(x * r, y * side, r * 0.15), "#23232e");
        fill(ctx, ellipse(r * 0.9, side * 0.22, r * 0.11), "#fff");
      }
      shadeDome(prop, -r * 0.1, 0, r * 0.88);
    },
  },
  crab: {
    height: 34,
    reach: 1.6,
    paint(prop) {
      const { ctx, r } = prop;
      for (const side of [-r, r]) {
        for (const y of [0, 0.3, 0.6])
          stroke(
            ctx,
            polyline(0, y * r * 0.5, side, (y - 0.15) * r, side * 1.25, (y + 0.2) * r),
            "#c4471c",
            r * 0.12,
          );
        stroke(ctx, polyline(side * 0.5, 0, side * 0.85, -r * 0.6), "#c4471c", r * 0.16);
        raised(prop, ellipse(side * 0.72, -r * 0.9, r * 0.28, r * 0.36), "#f2682f", 4);
        fill(
          ctx,
          polygon(side * 0.72, -r * 0.85, side * 0.48, -r * 1.3, side * 0.72, -r * 1.3),
          "#8a2c10",
        );
      }
      fill(ctx, ellipse(0, 0, r * 0.92, r * 0.68), "#f2682f");
      shadeDome(prop, 0, 0, r * 0.92, r * 0.68, 0.4);
      for (const side of [-r, r]) {
        fill(ctx, ellipse(side * 0.24, -r * 0.64, r * 0.15), "#fff");
        fill(ctx, ellipse(side * 0.24, -r * 0.68, r * 0.08), "#23232e");
      }
    },
  },
  blower: {
    height: 30,
    paint(prop) {
      const { ctx, r, color } = prop;
      const coil = rect(0, 0, r * 1.8, r * 1.8, r * 0.4);
      raised(prop, coil, color, 9);
      clipTo(ctx, coil, () =>
        repeatAlong(-r * 0.6, r, r * 0.6, (x) => fill(ctx, rect(x, 0, r * 0.22, 2 * r), "#fff6e3")),
      );
    },
    paintTether(ctx, length, r, color) {
      fill(ctx, rect(-length / 2, 0, length, r * 1.3), shade(color, 0.15));
      repeatAlong(-length, -r, 34, (x) =>
        fill(
          ctx,
          polygon(x, r * 0.65, x + 14, r * 0.65, x + 28, -r * 0.65, x + 14, -r * 0.65),
          "#fff6e3",
        ),
      );
      const mouthpiece = [
        -r * 0.5,
        r * 0.7,
        -r * 2.4,
        r * 0.3,
        -r * 2.4,
        -r * 0.3,
        -r * 0.5,
        -r * 0.7,
      ];
      drawAt(ctx, -length, 0, 0, () => fill(ctx, polygon(...mouthpiece), "#ffd23f"));
    },
  },
  train: {
    height: 50,
    reach: 1.5,
    paint(prop) {
      const { ctx, r, color } = prop;
      for (const x of [-0.6, 0, 0.55]) fill(ctx, rect(x * r, 0, r * 0.45, r * 1.7, 6), "#23232e");
      fill(ctx, polygon(r * 0.7, -r * 0.7, r * 1.15, 0, r * 0.7, r * 0.7), "#ffd23f");
      fill(ctx, rect(r * 0.2, 0, r * 1.4, r * 1.15, 12), cylinderGradient(prop, r * 1.15, color));
      for (const x of [0.05, 0.75]) fill(ctx, rect(x * r, 0, 5, r * 1.15), "#ffd23f");
      raisedWithShadow(prop, rect(-r * 0.62, 0, r * 0.8, r * 1.5, 8), shade(color, -0.25), 7);
      raisedWithShadow(prop, ellipse(r * 0.42, 0, r * 0.27), "#3a3a48", 6);
      fill(ctx, ellipse(r * 0.42, 0, r * 0.16), "#0c0c12");
    },
  },
  rails: {
    paint({ ctx, w, h }) {
      repeatAlong(20 - w / 2, w / 2 - 10, 44, (x) => fill(ctx, rect(x, 0, 18, h, 3), "#5a3a22"));
      for (const side of [-0.32, 0.32]) {
        fill(ctx, rect(0, side * h, w, 9), "#5c6472");
        fill(ctx, rect(0, side * h - 1, w, 4), "#e4e9f2");
      }
    },
  },
  groove: { cornerRadius: 11, paint: (prop) => sunken(prop, prop.outline, "#2a1a10", 4) },
  tap: {
    height: 90,
    cornerRadius: 60,
    paint(prop) {
      const { ctx, w, h } = prop;
      raised(prop, ellipse(-w * 0.2, 0, h * 0.45), cylinderGradient(prop, h, STEEL), 6);
      raisedWithShadow(
        prop,
        rect(w * 0.14, 0, w * 0.72, h * 0.4, 30),
        cylinderGradient(prop, h * 0.4, STEEL),
        10,
      );
      for (const angle of [0.6, 2.17])
        drawAt(ctx, -w * 0.2, 0, angle, () =>
          raisedWithShadow(prop, rect(0, 0, h * 0.95, h * 0.17, 12), "#eef2f8", 5),
        );
      raised(prop, ellipse(-w * 0.2, 0, h * 0.13), "#3e8ef7", 3);
    },
  },
};
