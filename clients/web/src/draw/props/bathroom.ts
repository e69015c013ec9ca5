// Props for the bathroom.

import { t } from "@lingui/core/macro";
import {
  black,
  clipTo,
  drawAt,
  drawText,
  ellipse,
  fill,
  polyline,
  rect,
  shade,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";
import { paintedLabel } from "../paintedLabel";
import {
  bevel,
  cylinderGradient,
  glint,
  type PropArt,
  raised,
  raisedWithShadow,
  repeatAlong,
  repeatAround,
  STEEL,
  scatter,
  shadeDome,
  sunken,
} from "./artHelpers";

export const BATHROOM_PROPS: Record<string, PropArt> = {
  plughole: {
    sprayColor: "#9fd8ff",
    paint(prop) {
      const { ctx, r } = prop;
      raised(prop, ellipse(0, 0, r + 22), cylinderGradient(prop, 2 * r, STEEL), 6);
      const depths = ["#000", "#03060f", "#0b2748", "#1f6aa8", "#59b4e8"];
      fill(ctx, prop.outline, withColorStops(ctx.createRadialGradient(0, 0, 0, 0, 0, r), depths));
      repeatAround(prop, 9, (n) => {
        const arm = Array.from({ length: 40 }, (_, step) => {
          const out = r * (0.97 - step / 50);
          return [Math.cos(step / 13) * out, Math.sin(step / 13) * out];
        });
        const fading = withColorStops(ctx.createRadialGradient(0, 0, r * 0.2, 0, 0, r), [
          white(0),
          white(0.5),
        ]);
        stroke(ctx, polyline(...arm.flat()), fading, n % 3 ? 4 : 10);
      });
      bevel(prop, prop.outline, -18);
    },
  },
  plug: {
    height: 40,
    paint(prop) {
      const { ctx, r } = prop;
      raised(prop, prop.outline, "#2c2e3b", 10);
      sunken(prop, ellipse(0, 0, r * 0.76), "#363948", 9);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.22), "#d5dce6", 7);
      repeatAlong(0, 9, 1, (n) =>
        raisedWithShadow(
          prop,
          ellipse(r * 0.2 + n * r * 0.08, Math.sin(n / 1.6) * r * 0.3, 7),
          "#e9eef5",
          3,
        ),
      );
      stroke(ctx, ellipse(0, 0, r * 0.1), black(0.5), 3);
    },
  },
  duck: {
    height: 200,
    paint(prop) {
      const { ctx, w, h } = prop;
      fill(ctx, prop.outline, "#ffd21f");
      for (const side of [-1, 1])
        raisedWithShadow(
          prop,
          ellipse(-w * 0.13, side * h * 0.28, w * 0.23, h * 0.12, side * 0.22),
          "#ffc414",
          8,
        );
      raisedWithShadow(prop, ellipse(-w * 0.39, 0, w * 0.1, h * 0.1), "#ffdd4a", 12);
      shadeDome(prop, 0, 0, w / 2, h / 2, 0.4);
      raisedWithShadow(prop, ellipse(w * 0.36, 0, w * 0.135, h * 0.14), "#ff7a1c", 14);
      raisedWithShadow(prop, ellipse(w * 0.13, 0, h * 0.29), "#ffd92e", 26);
      shadeDome(prop, w * 0.13, 0, h * 0.29);
      for (const side of [-1, 1]) {
        fill(ctx, ellipse(w * 0.24, side * h * 0.16, 19, 15), "#fff");
        fill(ctx, ellipse(w * 0.25, side * h * 0.16, 11), "#1b1b26");
      }
    },
  },
  soap: {
    motion: "roll",
    height: 70,
    cornerRadius: 44,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      raised(prop, prop.outline, shade(color, 0.3), 20);
      sunken(prop, ellipse(0, 0, w * 0.35, h * 0.28), shade(color, 0.2), 6);
      drawText(
        ctx,
        t({ message: "SOAP", comment: "Stamped on a bar of soap" }),
        0,
        3,
        h * 0.3,
        shade(color, -0.22),
        prop.w * 0.62,
      );
    },
  },
  sponge: {
    height: 90,
    cornerRadius: 34,
    paint(prop) {
      const { ctx, w, h, color, random } = prop;
      fill(ctx, prop.outline, color);
      clipTo(ctx, prop.outline, () =>
        scatter(prop, 260, w * 0.7, h * 0.7, () =>
          sunken(prop, ellipse(0, 0, 3 + random() ** 3 * 15), shade(color, -0.22), 3),
        ),
      );
      bevel(prop, prop.outline, 16);
    },
  },
  roll: {
    height: 200,
    paint(prop) {
      const { ctx, r } = prop;
      raised(prop, prop.outline, "#fbfaf6", 12);
      repeatAlong(r * 0.42, r * 0.97, 8, (ring) =>
        stroke(ctx, ellipse(0, 0, ring), black(0.03 + prop.random() * 0.05), 1.6),
      );
      fill(ctx, ellipse(0, 0, r * 0.37), "#b98d5a");
      sunken(prop, ellipse(0, 0, r * 0.33), "#4d3a2c", 24);
    },
  },
  bottle: {
    height: 110,
    cornerRadius: 50,
    paint(prop) {
      const { ctx, w, h, color, label } = prop;
      fill(ctx, prop.outline, cylinderGradient(prop, h, color));
      clipTo(ctx, prop.outline, () =>
        fill(ctx, rect(w * 0.42, 0, w * 0.18, h), cylinderGradient(prop, h, "#f2f0ea")),
      );
      drawAt(ctx, -w * 0.08, 0, 0, () => {
        fill(ctx, rect(0, 0, w * 0.62, h * 0.56, 40), "#fff9f0");
        drawText(ctx, paintedLabel(label), 0, -h * 0.05, h * 0.26, shade(color, -0.25), w * 0.58);
        drawText(
          ctx,
          t({ message: "extra slippery", comment: "A slogan on a shampoo bottle" }),
          0,
          h * 0.16,
          h * 0.11,
          "#555a70",
          w * 0.56,
        );
      });
    },
  },
  toothbrush: {
    height: 36,
    cornerRadius: 27,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      fill(ctx, prop.outline, cylinderGradient(prop, h, color));
      fill(ctx, rect(-w * 0.2, 0, w * 0.4, h * 0.36, 10), white(0.75));
      repeatAlong(w * 0.29, w * 0.47, 17, (x, n) => {
        for (const y of [-15, 0, 15])
          raisedWithShadow(prop, ellipse(x, y, 7), n % 3 === 1 ? "#6cc4f5" : "#fff", 4);
      });
    },
  },
  cap: {
    motion: "roll",
    height: 45,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, color, 5);
      repeatAround(prop, 20, () => stroke(ctx, polyline(r * 0.76, 0, r * 0.96, 0), black(0.25), 2));
      sunken(prop, ellipse(0, 0, r * 0.62), shade(color, 0.12), 3);
      glint(prop, r * 0.7, 2.5);
    },
  },
  comb: {
    height: 20,
    cornerRadius: 12,
    paint(prop) {
      const { w, h, color } = prop;
      repeatAlong(7 - h / 2, h / 2, 16, (y) => raised(prop, rect(0, y, w, 11, 5), color, 2));
      raised(prop, rect(w * 0.33, 0, w * 0.34, h, 12), color, 5);
    },
  },
};
