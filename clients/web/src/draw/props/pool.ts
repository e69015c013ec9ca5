// Props for the pool table.

import { TAU } from "../../maths";
import {
  clipTo,
  drawText,
  ellipse,
  fill,
  polygon,
  polyline,
  rect,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";
import { wood } from "../textures";
import {
  cylinderGradient,
  type PropArt,
  raised,
  repeatAlong,
  repeatAround,
  shadeDome,
  sunken,
} from "./artHelpers";

const mahogany = wood("#6b2f18", 130, 0);

export const POOL_PROPS: Record<string, PropArt> = {
  ball: {
    motion: "roll",
    height: 70,
    paint(prop) {
      const { ctx, r, color, label } = prop;
      const striped = Number(label) > 8;
      fill(ctx, prop.outline, striped ? "#fbf6e6" : color);
      if (striped) clipTo(ctx, prop.outline, () => fill(ctx, rect(0, 0, 2 * r, r * 1.2), color));
      if (label) fill(ctx, ellipse(0, 0, r * 0.42), "#fbf6e6");
      drawText(ctx, label, 0, 1, r * 0.55, "#1b1b26");
      shadeDome(prop, 0, 0, r, r, 0.95);
    },
  },
  cushion: {
    height: 40,
    cornerRadius: 14,
    paint(prop) {
      const { ctx, w, h } = prop;
      raised(prop, prop.outline, "#12703f", 9);
      raised(prop, rect(0, -h * 0.17, w, h * 0.66, 6), mahogany(ctx), 8);
      repeatAlong(-w * 0.3, w * 0.31, w * 0.3, (x) =>
        fill(
          ctx,
          polygon(x - 18, -h * 0.17, x, -h * 0.17 - 11, x + 18, -h * 0.17, x, -h * 0.17 + 11),
          "#fbf1d8",
        ),
      );
    },
  },
  rail: { paint: (prop) => raised(prop, prop.outline, mahogany(prop.ctx), 8) },
  pocket: {
    paint(prop) {
      const { ctx, r } = prop;
      raised(prop, ellipse(0, 0, r + 13), "#c79a3c", 5);
      fill(
        ctx,
        prop.outline,
        withColorStops(ctx.createRadialGradient(0, 0, 0, 0, 0, r), ["#000", "#050408", "#2e2019"]),
      );
      repeatAround(prop, 18, () => {
        for (const lean of [-1, 1])
          stroke(ctx, polyline(r * 0.97, 0, r * 0.5, lean * r * 0.2), white(0.09), 2);
      });
    },
  },
  cue: {
    height: 28,
    cornerRadius: 16,
    paint(prop) {
      const { ctx, w, h } = prop;
      clipTo(ctx, prop.outline, () => {
        for (const [from, color] of [
          [-0.5, "#3a1c14"],
          [-0.17, "#e2b74f"],
          [-0.155, "#e6c58c"],
          [0.44, "#fbf6e6"],
          [0.48, "#4f9fe8"],
        ] as const) {
          fill(ctx, rect(w * (from + 0.5), 0, w, h), cylinderGradient(prop, h, color));
        }
      });
    },
  },
  chalk: {
    height: 55,
    paint(prop) {
      raised(prop, prop.outline, "#d9a521", 6);
      raised(prop, rect(0, 0, prop.w - 14, prop.h - 14, 4), "#4f9fe8", 3);
      sunken(prop, ellipse(0, 0, prop.r * 0.55), "#3f88d0", 8);
    },
  },
  baulk: {
    paint({ ctx, w, h }) {
      const marks = polyline(0, -h / 2, 0, h / 2);
      marks.arc(0, 0, w / 2, TAU / 4, (TAU * 3) / 4);
      stroke(ctx, marks, white(0.3), 5);
    },
  },
  spot: { paint: ({ ctx, outline }) => fill(ctx, outline, white(0.6)) },
};
