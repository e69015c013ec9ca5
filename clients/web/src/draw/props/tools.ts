import { TAU } from "../../maths";
import {
  at,
  black,
  blend,
  fill,
  line,
  oval,
  polygon,
  shade,
  slab,
  stroke,
  white,
  within,
  write,
} from "../paint";
import { wood } from "../textures";
import {
  type Art,
  across,
  around,
  barrel,
  bevel,
  blob,
  glint,
  type Prop,
  raised,
  resting,
  STEEL,
  sunken,
} from "./prop";

const timber = wood("#ecc98c", 130, 0);

function hexagon(r: number): Path2D {
  const corners = Array.from({ length: 6 }, (_, n) => [
    Math.cos((n * TAU) / 6) * r,
    Math.sin((n * TAU) / 6) * r,
  ]);
  return polygon(...corners.flat());
}

function turned({ pen, light }: Prop): CanvasGradient {
  return blend(pen.createConicGradient(Math.atan2(light.y, light.x), 0, 0), [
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

const rod: Art = {
  height: 22,
  paint: (prop) => fill(prop.pen, prop.outline, barrel(prop, prop.h, STEEL)),
};

const opening: Art = {
  corner: 14,
  paint(prop) {
    stroke(prop.pen, prop.outline, "#6b4520", 12);
    fill(prop.pen, prop.outline, "#120c12");
    bevel(prop, prop.outline, -18, 0.5);
  },
};

const plank: Art = { height: 70, paint: (prop) => raised(prop, prop.outline, timber(prop.pen), 8) };

export const TOOLS: Record<string, Art> = {
  rod,
  hole: opening,
  slot: opening,
  block: plank,
  wedge: { ...plank, height: 26 },
  vice: {
    height: 110,
    corner: 12,
    paint(prop) {
      const { pen, w, h, color } = prop;
      raised(prop, prop.outline, shade(color, -0.35), 10);
      resting(prop, slab(0, -h * 0.12, w * 0.5, h * 0.72, 26), shade(color, -0.15), 12);
      resting(prop, slab(0, h * 0.38, w, h * 0.24, 6), "#b4bdca", 5);
      across(10 - w / 2, w / 2 - 24, 13, (x) => {
        stroke(pen, line(x, h * 0.29, x + 16, h * 0.47), black(0.3), 2);
        stroke(pen, line(x + 16, h * 0.29, x, h * 0.47), black(0.3), 2);
      });
      resting(prop, slab(0, -h * 0.2, w * 0.84, 18, 9), "#dfe5ee", 14);
      for (const x of [-w * 0.42, 0, w * 0.42])
        resting(prop, oval(x, -h * 0.2, x ? 19 : 30), "#c3ccd8", 10);
    },
  },
  saw: {
    height: 12,
    paint(prop) {
      const { pen, r } = prop;
      around(prop, 36, () =>
        fill(pen, polygon(r * 0.86, -r * 0.08, r * 1.01, r * 0.07, r * 0.86, r * 0.08), "#dfe5ee"),
      );
      fill(pen, oval(0, 0, r * 0.9), turned(prop));
      across(r * 0.5, r * 0.88, 9, (ring) => stroke(pen, oval(0, 0, ring), black(0.06), 1.5));
      around(prop, 4, () => {
        stroke(pen, line(r * 0.66, 0, r * 0.89, 0), "#4a3320", 5);
        fill(pen, oval(r * 0.66, 0, 10), "#4a3320");
      });
      raised(prop, oval(0, 0, r * 0.44), "#d9343a", 4);
      write(pen, "FINE CUT", 0, -r * 0.24, r * 0.11, "#fff6e3");
      write(pen, "36 teeth", 0, r * 0.25, r * 0.09, "#fff6e3");
      sunken(prop, oval(0, 0, r * 0.12), "#a87c42", 8);
    },
  },
  tin: {
    height: 170,
    paint(prop) {
      const { pen, r, color, roll } = prop;
      raised(prop, prop.outline, turned(prop), 6);
      sunken(prop, oval(0, 0, r * 0.93), "#8d97a6", 5);
      raised(prop, oval(0, 0, r * 0.86), turned(prop), 4);
      sunken(prop, oval(0, 0, r * 0.79), color, 22);
      for (const share of [0.2, 0.42])
        stroke(pen, blob(r * share, r * share, roll, 0.12), white(0.18), 7);
      at(pen, r * 0.82, 0, 0, () => raised(prop, blob(r * 0.14, r * 0.22, roll, 0.2), color, 4));
      glint(prop, r * 0.58, 9, 0.45);
    },
  },
  measure: {
    height: 80,
    corner: 40,
    paint(prop) {
      const { pen, r, color } = prop;
      raised(prop, prop.outline, "#2a2c3a", 8);
      raised(prop, slab(0, 0, prop.w - 30, prop.h - 30, 60), color, 10);
      sunken(prop, oval(0, 0, r * 0.6), "#2a2c3a", 6);
      write(pen, "5 m", 0, 3, r * 0.5, color);
    },
  },
  shaft: {
    height: 50,
    corner: 24,
    paint(prop) {
      const { pen, w, h } = prop;
      fill(pen, prop.outline, barrel(prop, h, "#e0a04a"));
      fill(pen, slab(-w * 0.29, 0, w * 0.42, h, 24), barrel(prop, h, "#33364a"));
      across(-w * 0.45, -w * 0.12, 20, (x) =>
        stroke(pen, line(x, -h * 0.36, x, h * 0.36), black(0.45), 4),
      );
    },
  },
  hammer: {
    height: 90,
    corner: 14,
    paint(prop) {
      const { pen, w, h } = prop;
      raised(prop, prop.outline, "#59616f", 12);
      raised(prop, slab(0, h * 0.37, w, h * 0.26, 14), "#d5dce6", 10);
      raised(prop, slab(0, -h * 0.35, w, h * 0.3, 14), "#aab3c1", 8);
      fill(pen, polygon(-13, -h / 2, 13, -h / 2, 0, -h * 0.2), "#22232e");
    },
  },
  grip: {
    height: 70,
    corner: 42,
    paint(prop) {
      const { pen, w, h, color } = prop;
      fill(pen, prop.outline, barrel(prop, h, color));
      for (const y of [-0.27, 0, 0.27])
        fill(pen, slab(-w * 0.08, h * y, w * 0.6, h * 0.11, 9), black(0.6));
    },
  },
  level: {
    height: 55,
    paint(prop) {
      const { pen, w, h, color } = prop;
      raised(prop, prop.outline, color, 8);
      for (const side of [-1, 1]) {
        raised(prop, slab(side * (w / 2 - 20), 0, 40, h, 6), "#2a2c3a", 5);
        sunken(prop, oval(side * w * 0.3, 0, h * 0.26), "#8f6533", 8);
      }
      sunken(prop, slab(0, 0, w * 0.26, h * 0.42, 20), "#9be84a", 7);
      fill(pen, oval(6, 0, 20, 12), white(0.8));
      for (const x of [-26, 26]) stroke(pen, line(x, -h * 0.2, x, h * 0.2), black(0.7), 2);
    },
  },
  nut: {
    height: 30,
    paint(prop) {
      raised(prop, hexagon(prop.r * 1.08), "#a9b2c0", 5);
      fill(prop.pen, oval(0, 0, prop.r * 0.84), turned(prop));
      sunken(prop, oval(0, 0, prop.r * 0.48), "#3d3440", 6);
    },
  },
  screw: {
    height: 18,
    paint(prop) {
      const { pen, w, h, r } = prop;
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
      fill(pen, shank, barrel(prop, h, "#d9ae4a"));
      within(pen, shank, () =>
        across(-w * 0.2, w / 2, 9, (x) => stroke(pen, line(x, -r, x + 6, r), black(0.45), 2.5)),
      );
      fill(
        pen,
        polygon(-w / 2, -r * 1.3, 18 - w / 2, -r * 0.7, 18 - w / 2, r * 0.7, -w / 2, r * 1.3),
        barrel(prop, h * 1.3, "#d9ae4a"),
      );
    },
  },
  washer: {
    paint(prop) {
      stroke(prop.pen, oval(0, 0, prop.r * 0.7), black(0.3), prop.r * 0.6 + 3);
      stroke(prop.pen, oval(0, 0, prop.r * 0.7), turned(prop), prop.r * 0.6);
    },
  },
  shaving: {
    paint({ pen, r }) {
      const curl = Array.from({ length: 60 }, (_, n) => [
        (Math.cos(n / 4.5) * r * n) / 60,
        (Math.sin(n / 4.5) * r * n) / 75,
      ]);
      stroke(pen, line(...curl.flat()), "#7a522066", 11);
      stroke(pen, line(...curl.flat()), "#f7e2b4", 7.5);
    },
  },
};
