// Props for the sandpit.

import { TAU } from "../../maths";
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
  white,
  withColorStops,
} from "../canvasHelpers";
import { fillArea, wood } from "../textures";
import {
  bevel,
  glint,
  type PropArt,
  type PropCanvas,
  raised,
  raisedWithShadow,
  repeatAlong,
  repeatAround,
  scatter,
  shadeDome,
  sunken,
} from "./artHelpers";

const pine = wood("#b9834a", 130, 0);
const SAND = "#dcb36c";

function grains(prop: PropCanvas): void {
  clipTo(prop.ctx, prop.outline, () =>
    scatter(prop, (prop.w * prop.h) / 70, prop.w * 0.7, prop.h * 0.7, (n) =>
      fillArea(prop.ctx, n % 2 ? white(0.3) : black(0.12), 0, 0, 2, 2),
    ),
  );
}

export const SANDPIT_PROPS: Record<string, PropArt> = {
  plank: {
    height: 60,
    paint(prop) {
      raised(prop, prop.outline, pine(prop.ctx), 9);
      repeatAlong(55 - prop.w / 2, prop.w / 2, 650, (x) =>
        sunken(prop, ellipse(x, 0, 9), "#5d6270", 3),
      );
    },
  },
  tower: {
    height: 150,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, SAND, 20);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.8), shade(SAND, 0.15), 10);
      sunken(prop, ellipse(0, 0, r * 0.56), shade(SAND, -0.1), 12);
      for (let turn = 0; turn < TAU - 0.1; turn += TAU / 8) {
        raisedWithShadow(
          prop,
          ellipse(Math.cos(turn) * r * 0.68, Math.sin(turn) * r * 0.68, r * 0.11, r * 0.16, turn),
          shade(SAND, 0.3),
          8,
        );
      }
      grains(prop);
      raisedWithShadow(prop, polygon(0, -4, r * 0.62, -r * 0.34, r * 0.1, -r * 0.5), color, 14);
      fill(ctx, ellipse(0, 0, 6), "#fff6e3");
    },
  },
  wall: {
    height: 80,
    paint(prop) {
      raised(prop, prop.outline, SAND, 10);
      repeatAlong(34 - prop.w / 2, prop.w / 2 - 20, 52, (x) =>
        raisedWithShadow(prop, rect(x, 0, 30, prop.h * 0.6, 4), shade(SAND, 0.3), 8),
      );
      grains(prop);
    },
  },
  moat: {
    cornerRadius: 36,
    sprayColor: "#7cc4e8",
    paint(prop) {
      const { ctx, w, h, random, outline } = prop;
      stroke(ctx, outline, "#9a7038", 20);
      fill(
        ctx,
        outline,
        withColorStops(ctx.createLinearGradient(-w / 2, 0, w / 2, 0), [
          "#2f7fa8",
          "#174e7a",
          "#1d6490",
          "#4aa3c4",
        ]),
      );
      scatter(prop, h / 14, w * 0.36, h * 0.47, () =>
        stroke(ctx, polyline(-10 - random() * 8, 0, 0, 4, 10 + random() * 8, 0), white(0.3), 2.5),
      );
      bevel(prop, outline, -16, 1.3);
    },
  },
  spade: {
    height: 26,
    cornerRadius: 22,
    paint(prop) {
      const { w, h, color } = prop;
      raised(prop, prop.outline, color, 7);
      sunken(prop, rect(0, 0, w - 22, h - 22, 14), shade(color, -0.08), 6);
      raised(prop, rect(0, h * 0.36, w * 0.26, h * 0.28, 12), shade(color, 0.15), 4);
    },
  },
  bucket: {
    height: 190,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, color, 12);
      sunken(prop, ellipse(0, 0, r * 0.88), shade(color, -0.25), r * 0.16);
      fill(ctx, ellipse(0, 0, r * 0.62), SAND);
      scatter(prop, 500, r * 0.6, r * 0.6, (n) =>
        fillArea(ctx, n % 2 ? white(0.35) : black(0.14), 0, 0, 2.4, 2.4),
      );
      shadeDome(prop, 0, 0, r * 0.62, r * 0.62, 0);
      const handle = new Path2D();
      handle.ellipse(0, 0, r * 0.94, r * 0.5, 0, 0, Math.PI);
      drawAt(ctx, -prop.light.x * 16, -prop.light.y * 16, 0, () =>
        stroke(ctx, handle, black(0.2), 18),
      );
      stroke(ctx, handle, "#ffd23f", 18);
      glint(prop, r * 0.945, 7);
    },
  },
  beachball: {
    motion: "roll",
    height: 240,
    paint(prop) {
      const { ctx, r } = prop;
      clipTo(ctx, prop.outline, () =>
        drawAt(ctx, r * 0.2, 0, 0, () => {
          const colors = ["#e5484d", "#fff6e3", "#3e8ef7", "#fff6e3", "#ffd23f", "#fff6e3"];
          repeatAround(prop, 6, (n) => {
            const [reach, gore] = [r * 1.7, new Path2D()];
            gore.moveTo(0, 0);
            gore.quadraticCurveTo(reach / 2, -reach / 6, reach, 0);
            gore.lineTo(reach / 2, reach * 0.866);
            gore.quadraticCurveTo(reach * 0.394, reach * 0.35, 0, 0);
            fill(ctx, gore, colors[n] as string);
          });
          raised(prop, ellipse(0, 0, r * 0.15), "#fff6e3", 3);
        }),
      );
      shadeDome(prop, 0, 0, r);
    },
  },
  brick: {
    height: 70,
    paint(prop) {
      const { w, h, color } = prop;
      raised(prop, prop.outline, color, 7);
      repeatAlong(-w * 0.375, w * 0.4, w / 4, (x) => {
        for (const y of [-h / 4, h / 4])
          raisedWithShadow(prop, ellipse(x, y, h * 0.15), shade(color, 0.08), 7);
      });
    },
  },
  pebble: {
    height: 38,
    paint(prop) {
      fill(prop.ctx, prop.outline, shade("#8f8f9c", prop.random() * 0.6 - 0.25));
      grains(prop);
      shadeDome(prop, 0, 0, prop.w / 2, prop.h / 2, 0.2);
    },
  },
  starfish: {
    paint(prop) {
      const { ctx, r, color } = prop;
      const arm = polygon(0, -r * 0.17, r * 0.9, 0, 0, r * 0.17);
      repeatAround(prop, 5, () => stroke(ctx, arm, shade(color, -0.3), r * 0.22));
      repeatAround(prop, 5, () => {
        stroke(ctx, arm, color, r * 0.16);
        fill(ctx, arm, color);
      });
      repeatAround(prop, 5, () =>
        repeatAlong(r * 0.15, r * 0.85, r * 0.17, (x) => fill(ctx, ellipse(x, 0, 3), "#fff1d6")),
      );
    },
  },
  shell: {
    paint({ ctx, r, color }) {
      for (const rib of [-3, 3, -2, 2, -1, 1, 0]) {
        drawAt(ctx, -r * 0.7, 0, rib * 0.25, () => {
          fill(ctx, ellipse(r * 0.8, 0, r * 0.8, r * 0.2), color);
          stroke(ctx, ellipse(r * 0.8, 0, r * 0.8, r * 0.2), shade(color, -0.3), 1.4);
        });
      }
    },
  },
};
