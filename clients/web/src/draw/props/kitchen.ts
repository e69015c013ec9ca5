// Props for the breakfast table.

import { t } from "@lingui/core/macro";
import {
  black,
  type Context2D,
  clipTo,
  drawAt,
  drawText,
  ellipse,
  fill,
  pickRandom,
  polygon,
  polyline,
  rect,
  shade,
  stroke,
  white,
} from "../canvasHelpers";
import { fillArea } from "../textures";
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
  scatter,
  shadeDome,
  sunken,
} from "./artHelpers";

const CHINA = "#fbf8f1";

function hoop(ctx: Context2D, size: number, color: string): void {
  stroke(ctx, ellipse(size * 0.15, size * 0.2, size), black(0.16), size * 0.95);
  stroke(ctx, ellipse(0, 0, size), shade(color, -0.2), size * 0.9);
  stroke(ctx, ellipse(-size * 0.06, -size * 0.08, size), color, size * 0.62);
}

function hoops(prop: PropCanvas, count: number, reach: number): void {
  scatter(prop, count, reach, reach, () =>
    hoop(prop.ctx, 12, pickRandom(["#e9a83c", "#dd9430", "#f2bb55"], prop.random)),
  );
}

function toast(prop: PropCanvas, w: number, h: number): void {
  const { ctx, random } = prop;
  raisedWithShadow(prop, rect(0, 0, w, h, 26), "#a9622a", 9);
  fill(ctx, rect(0, 0, w - 20, h - 20, 18), "#eec27c");
  for (const fraction of [0.4, 0.3, 0.18])
    fill(ctx, blob(w * fraction, h * fraction, random, 0.12), "#c9822f44");
  scatter(prop, 70, w * 0.42, h * 0.42, () =>
    fill(ctx, ellipse(0, 0, 1 + random() * 2.5, 1.3), "#8f521f55"),
  );
}

export const KITCHEN_PROPS: Record<string, PropArt> = {
  bowl: {
    height: 120,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, color, 14);
      repeatAround(prop, 28, () => fill(ctx, ellipse(r * 0.945, 0, r * 0.022), CHINA));
      sunken(prop, ellipse(0, 0, r * 0.89), CHINA, r * 0.12);
      fill(ctx, ellipse(0, 0, r * 0.74), "#eef5fd");
      hoops(prop, 150, r * 0.66);
      glint(prop, r * 0.985, 5);
    },
  },
  plate: {
    height: 30,
    paint(prop) {
      const { ctx, r, random } = prop;
      raised(prop, prop.outline, CHINA, 10);
      stroke(ctx, ellipse(0, 0, r * 0.92), "#3e8ef7", 9);
      stroke(ctx, ellipse(0, 0, r * 0.87), "#3e8ef7", 2.5);
      sunken(prop, ellipse(0, 0, r * 0.76), "#f3efe6", 14);
      drawAt(ctx, r * 0.3, r * 0.24, 0, () => toast(prop, r * 0.66, r * 0.7));
      for (const y of [-0.52, -0.33]) {
        raisedWithShadow(
          prop,
          rect(r * 0.22, r * y, r * 0.66, r * 0.16, r * 0.08),
          cylinderGradient(prop, r, "#9c4a26"),
          9,
        );
        repeatAlong(0, r * 0.45, r * 0.11, (x) =>
          stroke(ctx, polyline(x, r * (y - 0.04), x + 9, r * (y + 0.04)), black(0.4), 5),
        );
      }
      drawAt(ctx, -r * 0.3, r * 0.02, 0, () => {
        const egg = blob(r * 0.36, r * 0.44, random, 0.11);
        stroke(ctx, egg, "#d9a25a", 7);
        raisedWithShadow(prop, egg, "#fffefa", 5);
        fill(ctx, ellipse(0, 0, r * 0.16), "#ffb61e");
        shadeDome(prop, 0, 0, r * 0.16);
      });
    },
  },
  mug: {
    height: 110,
    paint(prop) {
      const { ctx, r, color, random } = prop;
      raised(prop, prop.outline, CHINA, 8);
      sunken(prop, ellipse(0, 0, r * 0.88), "#efeade", 8);
      raisedWithShadow(prop, rect(r * 0.76, 0, r * 0.42, r * 0.2, r * 0.1), color, 12);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.68), color, 22);
      sunken(prop, ellipse(0, 0, r * 0.59), CHINA, 14);
      fill(ctx, ellipse(0, 0, r * 0.5), "#b9814a");
      sunken(prop, ellipse(0, 0, r * 0.46), "#5b3219", 8);
      stroke(ctx, blob(r * 0.22, r * 0.2, random, 0.25), "#d9ad7a77", 6);
      glint(prop, r * 0.635, 4);
    },
  },
  glass: {
    height: 90,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, "#dff1f7", 7);
      sunken(prop, ellipse(0, 0, r * 0.88), color, 16);
      stroke(ctx, ellipse(0, 0, r * 0.56), white(0.25), 5);
      scatter(prop, 14, r * 0.7, r * 0.7, () =>
        stroke(ctx, ellipse(0, 0, 2 + prop.random() * 4), white(0.5), 1.5),
      );
      glint(prop, r * 0.94, 6, 0.95);
    },
  },
  cereal: {
    height: 110,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      fill(ctx, prop.outline, color);
      clipTo(ctx, prop.outline, () => {
        drawAt(ctx, w * 0.27, 0, 0, () => {
          repeatAround(prop, 14, () =>
            fill(ctx, polygon(0, 0, w, -w * 0.11, w, w * 0.11), "#ff8a2a55"),
          );
          raisedWithShadow(prop, ellipse(0, 0, h * 0.38), "#3e8ef7", 10);
          sunken(prop, ellipse(0, 0, h * 0.32), CHINA, 10);
          hoops(prop, 34, h * 0.25);
        });
        fillArea(ctx, "#d9343a", -w / 2, -h / 2, w * 0.05, h);
      });
      drawAt(ctx, -w * 0.19, 0, -0.1, () => {
        for (const [by, style] of [
          [7, "#6e1620"],
          [0, "#e5333d"],
        ] as const) {
          // not translated: a brand
          drawText(ctx, "HONEY", by, by - h * 0.2, h * 0.22, style);
          // not translated: a brand
          drawText(ctx, "HOOPS", by, by + h * 0.04, h * 0.28, style);
        }
        drawText(
          ctx,
          t({
            message: "Start the day in gear",
            comment: "A slogan on a cereal box, with a pun on a car's gears",
          }),
          0,
          h * 0.27,
          h * 0.075,
          "#6e3a10",
          w * 0.54,
        );
      });
      bevel(prop, prop.outline, 10);
    },
  },
  carton: {
    height: 110,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      fill(ctx, prop.outline, CHINA);
      clipTo(ctx, prop.outline, () => {
        fillArea(ctx, color, w * 0.3, -h / 2, w * 0.2, h);
        fillArea(ctx, shade(color, 0.2), -w / 2, -h / 2, w * 0.24, h);
        fill(ctx, polygon(-w / 2, 0, -w * 0.26, -h / 2, -w * 0.26, h / 2), shade(color, -0.15));
        for (const [x, y] of [
          [-0.14, -0.44],
          [0.2, 0.42],
          [-0.1, 0.5],
          [0.22, -0.5],
        ] as const) {
          drawAt(ctx, w * x, h * y, 0, () => fill(ctx, blob(42, 34, prop.random, 0.2), "#2a2c3a"));
        }
      });
      drawText(
        ctx,
        t({ message: "MILK", comment: "Printed on a carton" }),
        w * 0.02,
        4,
        h * 0.38,
        color,
        w * 0.55,
      );
      bevel(prop, prop.outline, 10);
    },
  },
  jam: {
    height: 110,
    paint(prop) {
      const { ctx, r } = prop;
      raised(prop, prop.outline, "#8e1830", 9);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.88), "#e2b74f", 9);
      repeatAround(prop, 44, () => stroke(ctx, polyline(r * 0.8, 0, r * 0.87, 0), black(0.25), 3));
      sunken(prop, ellipse(0, 0, r * 0.72), CHINA, 4);
      stroke(ctx, ellipse(0, 0, r * 0.62), "#c92a44", 4);
      drawText(
        ctx,
        t({ message: "JAM", comment: "Printed on a jar's lid" }),
        0,
        3,
        r * 0.46,
        "#c92a44",
        r * 1.1,
      );
    },
  },
  orange: {
    motion: "roll",
    height: 120,
    paint(prop) {
      const { ctx, r } = prop;
      fill(ctx, prop.outline, "#ff9420");
      scatter(prop, 420, r * 0.96, r * 0.96, (n) =>
        fill(ctx, ellipse(0, 0, 1.6), n % 2 ? "#c9600a55" : white(0.22)),
      );
      shadeDome(prop, 0, 0, r, r, 0.35);
      raisedWithShadow(prop, ellipse(r * 0.36, r * 0.1, r * 0.34, r * 0.14, 0.3), "#3f9a3c", 6);
      fill(ctx, ellipse(0, 0, r * 0.07), "#55601f");
    },
  },
  berry: {
    motion: "roll",
    height: 34,
    paint(prop) {
      fill(prop.ctx, prop.outline, "#4a55a8");
      shadeDome(prop, 0, 0, prop.r, prop.r, 0.4);
      repeatAround(prop, 5, () => fill(prop.ctx, polygon(0, -4, 9, 0, 0, 4), "#1f2250"));
    },
  },
  butter: {
    height: 55,
    cornerRadius: 26,
    paint(prop) {
      const { ctx, w, h } = prop;
      raised(prop, prop.outline, "#bfe0ee", 8);
      raisedWithShadow(prop, rect(-w * 0.08, 0, w * 0.62, h * 0.62, 9), "#ffe582", 16);
      raisedWithShadow(prop, rect(w * 0.33, 4, w * 0.1, h * 0.6, 6), "#ffe582", 9);
      repeatAlong(-w * 0.3, w * 0.16, 18, (x) =>
        stroke(ctx, polyline(x, -h * 0.18, x + 8, h * 0.18), "#e2b94a66", 3),
      );
    },
  },
  sugar: {
    height: 40,
    paint(prop) {
      raised(prop, prop.outline, "#d9a866", 6);
      scatter(prop, 70, prop.r * 0.95, prop.r * 0.95, (n) =>
        fillArea(prop.ctx, n % 2 ? white(0.7) : "#8a5a2066", 0, 0, 2.4, 2.4),
      );
    },
  },
  handle: {
    height: 16,
    cornerRadius: 18,
    paint(prop) {
      fill(prop.ctx, prop.outline, cylinderGradient(prop, prop.h, STEEL));
      stroke(prop.ctx, rect(0, 0, prop.w - 30, prop.h * 0.45, 9), black(0.16), 2);
    },
  },
  spoon: {
    height: 22,
    paint(prop) {
      raised(prop, prop.outline, "#d5dce6", 5);
      sunken(
        prop,
        ellipse(0, 0, prop.w / 2 - 7, prop.h / 2 - 7),
        cylinderGradient(prop, -prop.h, ["#8d97a6", "#c3ccd8", "#fff", "#c3ccd8"]),
        12,
      );
    },
  },
  blade: {
    height: 8,
    cornerRadius: 24,
    paint(prop) {
      fill(prop.ctx, prop.outline, cylinderGradient(prop, prop.h, STEEL));
      repeatAlong(-prop.w * 0.1, prop.w * 0.42, 9, (x) =>
        stroke(prop.ctx, polyline(x, prop.r - 10, x, prop.r - 2), black(0.3), 2),
      );
    },
  },
  toast: { height: 22, cornerRadius: 26, paint: (prop) => toast(prop, prop.w, prop.h) },
};
