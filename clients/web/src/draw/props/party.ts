// Props for the birthday table.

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
  rect,
  shade,
  stroke,
  white,
} from "../canvasHelpers";
import {
  blob,
  cylinderGradient,
  glint,
  type PropArt,
  type PropCanvas,
  raised,
  raisedWithShadow,
  repeatAlong,
  repeatAround,
  scatter,
  shadeDome,
} from "./artHelpers";

export const PARTY_COLORS = ["#e5484d", "#3e8ef7", "#ffd23f", "#35b866", "#f277bd", "#ff8a2a"];

function sprinkles(prop: PropCanvas, count: number, radius: number): void {
  scatter(prop, count, radius, radius, (n) =>
    fill(prop.ctx, ellipse(0, 0, 8, 2.8, prop.random() * 3), PARTY_COLORS[n % 6] as string),
  );
}

/** Calls `paint` with the origin at each of `count` points on a circle, and the light unturned. */
function ring({ ctx }: PropCanvas, count: number, radius: number, paint: (n: number) => void) {
  for (let n = 0; n < count; n++) {
    const turn = (n * TAU) / count;
    drawAt(ctx, Math.cos(turn) * radius, Math.sin(turn) * radius, 0, () => paint(n));
  }
}

export const PARTY_PROPS: Record<string, PropArt> = {
  cake: {
    height: 220,
    paint(prop) {
      const { ctx, r, random } = prop;
      raised(prop, prop.outline, "#eef2f8", 8);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.9), "#6b3a22", 16);
      raised(prop, blob(r * 0.83, r * 0.83, random, 0.025), "#ff9fcb", 12);
      sprinkles(prop, 130, r * 0.72);
      ring(prop, 22, r * 0.79, () => {
        raisedWithShadow(prop, blob(r * 0.085, r * 0.085, random, 0.14), "#fff6e3", 6);
        shadeDome(prop, 0, 0, r * 0.045);
      });
      raisedWithShadow(prop, ellipse(0, 0, r * 0.42), "#fff0d6", 12);
      const lines = t({
        message: "Happy Birthday",
        comment: "Iced on a cake. Each word has a line, so three at most",
      }).split(" ");
      for (const [n, line] of lines.entries())
        drawText(
          ctx,
          line,
          0,
          (n - (lines.length - 1) / 2) * r * 0.2,
          r * 0.18,
          "#c8306a",
          r * 0.74,
        );
      ring(prop, 7, r * 0.57, (n) => {
        raisedWithShadow(prop, ellipse(0, 0, r * 0.045), PARTY_COLORS[n % 6] as string, 14);
        for (const size of [0.13, 0.085]) fill(ctx, ellipse(0, 0, r * size), "#ffe98a40");
        fill(ctx, ellipse(0, 0, r * 0.022), "#fffbe0");
      });
    },
  },
  present: {
    height: 170,
    cornerRadius: 10,
    paint(prop) {
      const { ctx, w, h, r, color } = prop;
      raised(prop, prop.outline, color, 10);
      clipTo(ctx, prop.outline, () =>
        repeatAlong(-w / 2, w / 2, 52, (x, n) =>
          repeatAlong(-h / 2 + (n % 2) * 26, h / 2, 52, (y) =>
            fill(ctx, ellipse(x, y, 9), white(0.4)),
          ),
        ),
      );
      raised(prop, rect(0, 0, w, r * 0.3), "#ffd23f", 3);
      raised(prop, rect(0, 0, r * 0.3, h), "#ffd23f", 3);
      drawAt(ctx, 0, 0, 0.4, () =>
        repeatAround(prop, 6, () => {
          fill(ctx, ellipse(r * 0.34, 4, r * 0.3, r * 0.16), black(0.22));
          fill(ctx, ellipse(r * 0.32, 0, r * 0.28, r * 0.14), "#ffe36b");
          fill(ctx, ellipse(r * 0.36, 0, r * 0.15, r * 0.05), "#c98a12");
        }),
      );
      raisedWithShadow(prop, ellipse(0, 0, r * 0.13), "#ffd23f", 6);
    },
  },
  jelly: {
    height: 130,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, "#eef2f8", 6);
      for (const [tier, size] of [0.68, 0.44, 0.2].entries()) {
        const tone = shade(color, tier * 0.14 - 0.08);
        fill(ctx, ellipse(0, 0, r * (size + 0.1)), tone);
        ring(prop, 10 - 2 * tier, r * size, () => {
          fill(ctx, ellipse(0, 0, r * (0.23 - 0.035 * tier)), tone);
          shadeDome(prop, 0, 0, r * (0.23 - 0.035 * tier), undefined, 0.9);
        });
      }
    },
  },
  hat: {
    height: 230,
    paint(prop) {
      const { ctx, r, color, random } = prop;
      fill(ctx, prop.outline, color);
      clipTo(ctx, prop.outline, () =>
        repeatAround(prop, 7, () => fill(ctx, polygon(0, 0, r * 1.1, 0, r, r * 0.45), "#fff6e3")),
      );
      shadeDome(prop, 0, 0, r, r, 0);
      ring(prop, 26, r * 0.94, () => fill(ctx, ellipse(0, 0, r * 0.09), shade(color, 0.55)));
      raisedWithShadow(prop, blob(r * 0.22, r * 0.22, random, 0.2), "#e5484d", 12);
    },
  },
  cupcake: {
    height: 110,
    paint(prop) {
      const { ctx, r, color, random } = prop;
      fill(ctx, prop.outline, "#fff6e3");
      repeatAround(prop, 22, () => fill(ctx, polygon(0, 0, r, 0, r * 0.98, r * 0.14), "#d9b98a"));
      raised(prop, ellipse(0, 0, r * 0.86), "#b9773a", 6);
      for (const size of [0.76, 0.54, 0.32])
        raisedWithShadow(prop, blob(r * size, r * size, random, 0.07), color, 6);
      sprinkles(prop, 14, r * 0.62);
      fill(ctx, ellipse(0, 0, r * 0.17), "#d01c34");
      shadeDome(prop, 0, 0, r * 0.17);
    },
  },
  gumball: {
    height: 38,
    paint(prop) {
      fill(prop.ctx, prop.outline, prop.color);
      shadeDome(prop, 0, 0, prop.r, prop.r, 0.95);
      glint(prop, prop.r * 0.78, 2, 0.35);
    },
  },
  candle: {
    height: 14,
    cornerRadius: 6,
    paint(prop) {
      const { ctx, w, h, color } = prop;
      stroke(ctx, rect(w / 2 + 4, 0, 14, 0), "#3a3a48", 3);
      fill(ctx, prop.outline, cylinderGradient(prop, h, color));
      clipTo(ctx, prop.outline, () =>
        repeatAlong(-w / 2, w / 2, 22, (x) =>
          fill(ctx, polygon(x, h, x + 8, h, x + 28, -h, x + 20, -h), white(0.8)),
        ),
      );
    },
  },
  streamer: {
    paint({ ctx, w, h, color }) {
      const curl = new Path2D();
      for (let turn = 0; turn < 4.5 * TAU; turn += 0.25)
        curl.lineTo(
          (turn / (4.5 * TAU) - 0.5) * w + Math.cos(turn) * h * 0.4,
          (Math.sin(turn) * h) / 2,
        );
      drawAt(ctx, 3, 5, 0, () => stroke(ctx, curl, black(0.16), 9));
      stroke(ctx, curl, color, 9);
      stroke(ctx, curl, white(0.3), 2.5);
    },
  },
};
