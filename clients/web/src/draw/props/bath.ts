import {
  at,
  black,
  blend,
  fill,
  line,
  oval,
  shade,
  slab,
  stroke,
  white,
  within,
  write,
} from "../paint";
import {
  type Art,
  across,
  around,
  barrel,
  bevel,
  dome,
  glint,
  raised,
  resting,
  STEEL,
  strew,
  sunken,
} from "./prop";

export const BATH: Record<string, Art> = {
  plughole: {
    spray: "#9fd8ff",
    paint(prop) {
      const { pen, r } = prop;
      raised(prop, oval(0, 0, r + 22), barrel(prop, 2 * r, STEEL), 6);
      const depths = ["#000", "#03060f", "#0b2748", "#1f6aa8", "#59b4e8"];
      fill(pen, prop.outline, blend(pen.createRadialGradient(0, 0, 0, 0, 0, r), depths));
      around(prop, 9, (n) => {
        const arm = Array.from({ length: 40 }, (_, step) => {
          const out = r * (0.97 - step / 50);
          return [Math.cos(step / 13) * out, Math.sin(step / 13) * out];
        });
        const fading = blend(pen.createRadialGradient(0, 0, r * 0.2, 0, 0, r), [
          white(0),
          white(0.5),
        ]);
        stroke(pen, line(...arm.flat()), fading, n % 3 ? 4 : 10);
      });
      bevel(prop, prop.outline, -18);
    },
  },
  plug: {
    height: 40,
    paint(prop) {
      const { pen, r } = prop;
      raised(prop, prop.outline, "#2c2e3b", 10);
      sunken(prop, oval(0, 0, r * 0.76), "#363948", 9);
      resting(prop, oval(0, 0, r * 0.22), "#d5dce6", 7);
      across(0, 9, 1, (n) =>
        resting(prop, oval(r * 0.2 + n * r * 0.08, Math.sin(n / 1.6) * r * 0.3, 7), "#e9eef5", 3),
      );
      stroke(pen, oval(0, 0, r * 0.1), black(0.5), 3);
    },
  },
  duck: {
    height: 200,
    paint(prop) {
      const { pen, w, h } = prop;
      fill(pen, prop.outline, "#ffd21f");
      for (const side of [-1, 1])
        resting(
          prop,
          oval(-w * 0.13, side * h * 0.28, w * 0.23, h * 0.12, side * 0.22),
          "#ffc414",
          8,
        );
      resting(prop, oval(-w * 0.39, 0, w * 0.1, h * 0.1), "#ffdd4a", 12);
      dome(prop, 0, 0, w / 2, h / 2, 0.4);
      resting(prop, oval(w * 0.36, 0, w * 0.135, h * 0.14), "#ff7a1c", 14);
      resting(prop, oval(w * 0.13, 0, h * 0.29), "#ffd92e", 26);
      dome(prop, w * 0.13, 0, h * 0.29);
      for (const side of [-1, 1]) {
        fill(pen, oval(w * 0.24, side * h * 0.16, 19, 15), "#fff");
        fill(pen, oval(w * 0.25, side * h * 0.16, 11), "#1b1b26");
      }
    },
  },
  soap: {
    height: 70,
    corner: 44,
    paint(prop) {
      const { pen, w, h, color } = prop;
      raised(prop, prop.outline, shade(color, 0.3), 20);
      sunken(prop, oval(0, 0, w * 0.35, h * 0.28), shade(color, 0.2), 6);
      write(pen, "SOAP", 0, 3, h * 0.3, shade(color, -0.22));
    },
  },
  sponge: {
    height: 90,
    corner: 34,
    paint(prop) {
      const { pen, w, h, color, roll } = prop;
      fill(pen, prop.outline, color);
      within(pen, prop.outline, () =>
        strew(prop, 260, w * 0.7, h * 0.7, () =>
          sunken(prop, oval(0, 0, 3 + roll() ** 3 * 15), shade(color, -0.22), 3),
        ),
      );
      bevel(prop, prop.outline, 16);
    },
  },
  roll: {
    height: 200,
    paint(prop) {
      const { pen, r } = prop;
      raised(prop, prop.outline, "#fbfaf6", 12);
      across(r * 0.42, r * 0.97, 8, (ring) =>
        stroke(pen, oval(0, 0, ring), black(0.03 + prop.roll() * 0.05), 1.6),
      );
      fill(pen, oval(0, 0, r * 0.37), "#b98d5a");
      sunken(prop, oval(0, 0, r * 0.33), "#4d3a2c", 24);
    },
  },
  bottle: {
    height: 110,
    corner: 50,
    paint(prop) {
      const { pen, w, h, color, label } = prop;
      fill(pen, prop.outline, barrel(prop, h, color));
      within(pen, prop.outline, () =>
        fill(pen, slab(w * 0.42, 0, w * 0.18, h), barrel(prop, h, "#f2f0ea")),
      );
      at(pen, -w * 0.08, 0, 0, () => {
        fill(pen, slab(0, 0, w * 0.62, h * 0.56, 40), "#fff9f0");
        write(pen, label, 0, -h * 0.05, h * 0.26, shade(color, -0.25));
        write(pen, "extra slippery", 0, h * 0.16, h * 0.11, "#555a70");
      });
    },
  },
  toothbrush: {
    height: 36,
    corner: 27,
    paint(prop) {
      const { pen, w, h, color } = prop;
      fill(pen, prop.outline, barrel(prop, h, color));
      fill(pen, slab(-w * 0.2, 0, w * 0.4, h * 0.36, 10), white(0.75));
      across(w * 0.29, w * 0.47, 17, (x, n) => {
        for (const y of [-15, 0, 15])
          resting(prop, oval(x, y, 7), n % 3 === 1 ? "#6cc4f5" : "#fff", 4);
      });
    },
  },
  cap: {
    height: 45,
    paint(prop) {
      const { pen, r, color } = prop;
      raised(prop, prop.outline, color, 5);
      around(prop, 20, () => stroke(pen, line(r * 0.76, 0, r * 0.96, 0), black(0.25), 2));
      sunken(prop, oval(0, 0, r * 0.62), shade(color, 0.12), 3);
      glint(prop, r * 0.7, 2.5);
    },
  },
  comb: {
    height: 20,
    corner: 12,
    paint(prop) {
      const { w, h, color } = prop;
      across(7 - h / 2, h / 2, 16, (y) => raised(prop, slab(0, y, w, 11, 5), color, 2));
      raised(prop, slab(w * 0.33, 0, w * 0.34, h, 12), color, 5);
    },
  },
};
