// Props for the desk.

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
} from "../canvasHelpers";
import { paintedLabel } from "../paintedLabel";
import { fillArea } from "../textures";
import {
  bevel,
  cylinderGradient,
  glint,
  type PropArt,
  type PropCanvas,
  raised,
  raisedWithShadow,
  repeatAlong,
  STEEL,
  shadeDome,
  sunken,
} from "./artHelpers";

function key(
  prop: PropCanvas,
  x: number,
  y: number,
  w: number,
  h: number,
  text: string,
  color: string,
): void {
  raisedWithShadow(prop, rect(x, y, w, h, 10), color, 6);
  drawText(prop.ctx, text, x, y, h * 0.45, "#33364a");
}

export const DESK_PROPS: Record<string, PropArt> = {
  keyboard: {
    height: 45,
    cornerRadius: 26,
    paint(prop) {
      const { w, h } = prop;
      const [pitch, row] = [(w - 50) / 12, (h - 44) / 5];
      raised(prop, prop.outline, "#3b3f52", 9);
      for (const [n, letters] of [
        "1234567890-=",
        "QWERTYUIOP[]",
        "ASDFGHJKL;'",
        "ZXCVBNM,./",
      ].entries()) {
        for (const [column, letter] of [...letters].entries()) {
          const x = (column - (letters.length - 1) / 2) * pitch;
          key(
            prop,
            x,
            (n - 2) * row,
            pitch - 10,
            row - 9,
            letter,
            "WASD".includes(letter) ? "#ffd23f" : "#e9e7e0",
          );
        }
      }
      key(prop, 0, 2 * row, pitch * 6, row - 9, "", "#e9e7e0");
      for (const column of [-5, -3.8, 3.8, 5])
        key(prop, column * pitch, 2 * row, pitch, row - 9, "", "#b4b8c9");
    },
  },
  calculator: {
    height: 40,
    cornerRadius: 26,
    paint(prop) {
      const { ctx, w, h } = prop;
      raised(prop, prop.outline, "#4b6a7a", 9);
      sunken(prop, rect(-w * 0.35, 0, w * 0.18, h * 0.82, 8), "#c5d6b0", 7);
      drawAt(ctx, 0, 0, -Math.PI / 2, () =>
        drawText(ctx, "120.00", h * 0.08, -w * 0.345, w * 0.12, "#33402a"),
      );
      for (const [n, sign] of [..."789÷456×123−0.=+"].entries()) {
        const [x, y] = [w * (-0.13 + 0.172 * Math.floor(n / 4)), h * (0.315 - 0.21 * (n % 4))];
        raisedWithShadow(
          prop,
          rect(x, y, w * 0.14, h * 0.17, 12),
          n % 4 === 3 ? "#f9a03f" : "#e9e7e0",
          6,
        );
        drawAt(ctx, x, y, -Math.PI / 2, () => drawText(ctx, sign, 0, 0, h * 0.11, "#33364a"));
      }
    },
  },
  mouse: {
    height: 60,
    paint(prop) {
      const { ctx, w, h } = prop;
      fill(ctx, prop.outline, "#e3e5ee");
      clipTo(ctx, prop.outline, () => {
        stroke(ctx, polyline(w * 0.05, -h, w * 0.05, h), black(0.35), 2.5);
        stroke(ctx, polyline(w * 0.05, 0, w, 0), black(0.35), 2.5);
      });
      raised(prop, rect(w * 0.26, 0, w * 0.17, h * 0.12, 8), "#3b3f52", 3);
      shadeDome(prop, 0, 0, w / 2, h / 2);
    },
  },
  book: {
    height: 75,
    cornerRadius: 10,
    paint(prop) {
      const { ctx, w, h, color, label } = prop;
      raised(prop, prop.outline, shade(color, -0.3), 9);
      fillArea(ctx, black(0.25), -w / 2 + 4, -h / 2 + 2, w * 0.09, h - 4);
      stroke(ctx, polyline(-w * 0.385, -h / 2 + 4, -w * 0.385, h / 2 - 4), white(0.2), 4);
      stroke(ctx, rect(w * 0.055, 0, w * 0.74, h * 0.86, 8), "#efcd72", 5);
      drawText(ctx, paintedLabel(label), w * 0.055, -h * 0.25, w * 0.17, "#efcd72", w * 0.7);
      for (const fraction of [1, 0.62, 0.2])
        stroke(ctx, ellipse(w * 0.055, h * 0.12, w * 0.22 * fraction, w * 0.22), "#efcd72", 4);
      stroke(ctx, polyline(-w * 0.165, h * 0.12, w * 0.275, h * 0.12), "#efcd72", 4);
    },
  },
  pencil: {
    height: 30,
    cornerRadius: 12,
    paint(prop) {
      const { ctx, w, h, r, color } = prop;
      const [back, tip] = [-w / 2, w / 2];
      fill(ctx, rect(back + 30, 0, 60, h, 12), cylinderGradient(prop, h, "#f290a5"));
      fill(ctx, rect(0, 0, w - 130, h), cylinderGradient(prop, h, color));
      fill(ctx, rect(back + 60, 0, 38, h), cylinderGradient(prop, h, STEEL));
      for (const y of [-r / 3, r / 3])
        stroke(ctx, polyline(back + 80, y, tip - 66, y), black(0.18), 1.5);
      fill(
        ctx,
        polygon(tip - 66, -r, tip, -5, tip, 5, tip - 66, r),
        cylinderGradient(prop, h, "#efcf9a"),
      );
      fill(ctx, polygon(tip - 18, -9, tip + 6, 0, tip - 18, 9), "#33364a");
    },
  },
  eraser: {
    height: 30,
    cornerRadius: 10,
    paint(prop) {
      const { ctx, w, h } = prop;
      fill(ctx, prop.outline, "#f27f96");
      clipTo(ctx, prop.outline, () =>
        fill(ctx, polygon(w * 0.2, -h, w, -h, w, h, 0, h), "#4f7fe0"),
      );
      bevel(prop, prop.outline, 7);
    },
  },
  paper: {
    height: 45,
    motion: "roll",
    reach: 1.2,
    paint({ ctx, r, random }) {
      const rim = Array.from({ length: 11 }, (_, n) => {
        const [turn, out] = [n * 0.571, r * (0.88 + 0.22 * random())];
        return [Math.cos(turn) * out, Math.sin(turn) * out];
      });
      stroke(ctx, polygon(...rim.flat()), "#7d8796", 3);
      fill(ctx, polygon(...rim.flat()), "#dfe4ee");
      for (const [n, corner] of rim.entries()) {
        const crease = [(random() - 0.5) * r, (random() - 0.5) * r];
        const facet = polygon(...corner, ...(rim[(n + 2) % rim.length] as number[]), ...crease);
        fill(ctx, facet, shade("#e9edf5", random() * 0.7 - 0.22));
        stroke(ctx, facet, "#7d879644", 1);
      }
    },
  },
  pin: {
    motion: "roll",
    height: 40,
    paint(prop) {
      raised(prop, prop.outline, shade(prop.color, -0.15), 5);
      raisedWithShadow(prop, ellipse(0, 0, prop.r * 0.62), prop.color, 6);
      glint(prop, prop.r * 0.4, 3);
    },
  },
  tape: {
    height: 60,
    paint(prop) {
      const { ctx, r } = prop;
      raised(prop, prop.outline, "#e6bf6a", 8);
      repeatAlong(r * 0.7, r * 0.96, 6, (ring) =>
        stroke(ctx, ellipse(0, 0, ring), "#9a6f2533", 1.5),
      );
      fill(ctx, ellipse(0, 0, r * 0.66), "#f3ead6");
      sunken(prop, ellipse(0, 0, r * 0.59), "#6e4426", 26);
    },
  },
  note: {
    paint({ ctx, w, h, color, outline, random }) {
      stroke(ctx, outline, black(0.14), 4);
      fill(ctx, outline, color);
      fillArea(ctx, black(0.05), -w / 2, -h / 2, w, h * 0.18);
      repeatAlong(-h * 0.16, h * 0.34, h * 0.16, (y) => {
        const scrawl = Array.from({ length: 10 + random() * 12 }, (_, n) => [
          n * 6 - w * 0.38,
          y + (random() - 0.5) * 13,
        ]);
        stroke(ctx, polyline(...scrawl.flat()), "#2b3f92bb", 2.2);
      });
    },
  },
  clip: {
    paint({ ctx, w, h }) {
      const wire = new Path2D(
        "M25-8H-26a8 8 0 0 0 0 16H36a11 11 0 0 0 0-22H-34a14 14 0 0 0 0 28H20",
      );
      ctx.scale(w / 96, h / 28);
      stroke(ctx, wire, black(0.4), 5.5);
      stroke(ctx, wire, "#e4eaf2", 3);
    },
  },
  ruler: {
    height: 7,
    paint(prop) {
      const { ctx, w, r } = prop;
      raised(prop, prop.outline, "#f3cf6b", 5);
      repeatAlong(-w / 2 + 20, w / 2 - 20, 8, (x, n) => {
        const length = n % 10 ? (n % 5 ? 11 : 18) : 28;
        for (const side of [-1, 1])
          stroke(ctx, polyline(x, side * (r - 2), x, side * (r - length)), "#4a3410", 1.6);
        if (n % 10 === 0) drawText(ctx, String(n / 10), x, 0, 28, "#4a3410");
      });
    },
  },
  binder: {
    height: 30,
    cornerRadius: 8,
    paint(prop) {
      const { w, h, color } = prop;
      raised(prop, prop.outline, color, 5);
      raised(prop, rect(w * 0.37, 0, w * 0.26, h, 8), shade(color, -0.35), 4);
      for (const y of [-h * 0.3, h * 0.3])
        raisedWithShadow(prop, ellipse(w * 0.37, y, 7), "#dfe5ee", 3);
      sunken(prop, rect(w * 0.37, 0, w * 0.16, h * 0.36, 3), "#fff6e3", 2);
    },
  },
};
