import {
  at,
  black,
  fill,
  line,
  oval,
  type Pen,
  pick,
  polygon,
  shade,
  slab,
  stroke,
  white,
  within,
  write,
} from "../paint";
import { wash } from "../textures";
import {
  type Art,
  across,
  around,
  barrel,
  bevel,
  blob,
  dome,
  glint,
  type Prop,
  raised,
  resting,
  STEEL,
  strew,
  sunken,
} from "./prop";

const CHINA = "#fbf8f1";

function hoop(pen: Pen, size: number, color: string): void {
  stroke(pen, oval(size * 0.15, size * 0.2, size), black(0.16), size * 0.95);
  stroke(pen, oval(0, 0, size), shade(color, -0.2), size * 0.9);
  stroke(pen, oval(-size * 0.06, -size * 0.08, size), color, size * 0.62);
}

function hoops(prop: Prop, count: number, reach: number): void {
  strew(prop, count, reach, reach, () =>
    hoop(prop.pen, 12, pick(["#e9a83c", "#dd9430", "#f2bb55"], prop.roll)),
  );
}

function toast(prop: Prop, w: number, h: number): void {
  const { pen, roll } = prop;
  resting(prop, slab(0, 0, w, h, 26), "#a9622a", 9);
  fill(pen, slab(0, 0, w - 20, h - 20, 18), "#eec27c");
  for (const share of [0.4, 0.3, 0.18])
    fill(pen, blob(w * share, h * share, roll, 0.12), "#c9822f44");
  strew(prop, 70, w * 0.42, h * 0.42, () =>
    fill(pen, oval(0, 0, 1 + roll() * 2.5, 1.3), "#8f521f55"),
  );
}

export const KITCHEN: Record<string, Art> = {
  bowl: {
    height: 120,
    paint(prop) {
      const { pen, r, color } = prop;
      raised(prop, prop.outline, color, 14);
      around(prop, 28, () => fill(pen, oval(r * 0.945, 0, r * 0.022), CHINA));
      sunken(prop, oval(0, 0, r * 0.89), CHINA, r * 0.12);
      fill(pen, oval(0, 0, r * 0.74), "#eef5fd");
      hoops(prop, 150, r * 0.66);
      glint(prop, r * 0.985, 5);
    },
  },
  plate: {
    height: 30,
    paint(prop) {
      const { pen, r, roll } = prop;
      raised(prop, prop.outline, CHINA, 10);
      stroke(pen, oval(0, 0, r * 0.92), "#3e8ef7", 9);
      stroke(pen, oval(0, 0, r * 0.87), "#3e8ef7", 2.5);
      sunken(prop, oval(0, 0, r * 0.76), "#f3efe6", 14);
      at(pen, r * 0.3, r * 0.24, 0, () => toast(prop, r * 0.66, r * 0.7));
      for (const y of [-0.52, -0.33]) {
        resting(
          prop,
          slab(r * 0.22, r * y, r * 0.66, r * 0.16, r * 0.08),
          barrel(prop, r, "#9c4a26"),
          9,
        );
        across(0, r * 0.45, r * 0.11, (x) =>
          stroke(pen, line(x, r * (y - 0.04), x + 9, r * (y + 0.04)), black(0.4), 5),
        );
      }
      at(pen, -r * 0.3, r * 0.02, 0, () => {
        const egg = blob(r * 0.36, r * 0.44, roll, 0.11);
        stroke(pen, egg, "#d9a25a", 7);
        resting(prop, egg, "#fffefa", 5);
        fill(pen, oval(0, 0, r * 0.16), "#ffb61e");
        dome(prop, 0, 0, r * 0.16);
      });
    },
  },
  mug: {
    height: 110,
    paint(prop) {
      const { pen, r, color, roll } = prop;
      raised(prop, prop.outline, CHINA, 8);
      sunken(prop, oval(0, 0, r * 0.88), "#efeade", 8);
      resting(prop, slab(r * 0.76, 0, r * 0.42, r * 0.2, r * 0.1), color, 12);
      resting(prop, oval(0, 0, r * 0.68), color, 22);
      sunken(prop, oval(0, 0, r * 0.59), CHINA, 14);
      fill(pen, oval(0, 0, r * 0.5), "#b9814a");
      sunken(prop, oval(0, 0, r * 0.46), "#5b3219", 8);
      stroke(pen, blob(r * 0.22, r * 0.2, roll, 0.25), "#d9ad7a77", 6);
      glint(prop, r * 0.635, 4);
    },
  },
  glass: {
    height: 90,
    paint(prop) {
      const { pen, r, color } = prop;
      raised(prop, prop.outline, "#dff1f7", 7);
      sunken(prop, oval(0, 0, r * 0.88), color, 16);
      stroke(pen, oval(0, 0, r * 0.56), white(0.25), 5);
      strew(prop, 14, r * 0.7, r * 0.7, () =>
        stroke(pen, oval(0, 0, 2 + prop.roll() * 4), white(0.5), 1.5),
      );
      glint(prop, r * 0.94, 6, 0.95);
    },
  },
  cereal: {
    height: 110,
    paint(prop) {
      const { pen, w, h, color } = prop;
      fill(pen, prop.outline, color);
      within(pen, prop.outline, () => {
        at(pen, w * 0.27, 0, 0, () => {
          around(prop, 14, () => fill(pen, polygon(0, 0, w, -w * 0.11, w, w * 0.11), "#ff8a2a55"));
          resting(prop, oval(0, 0, h * 0.38), "#3e8ef7", 10);
          sunken(prop, oval(0, 0, h * 0.32), CHINA, 10);
          hoops(prop, 34, h * 0.25);
        });
        wash(pen, "#d9343a", -w / 2, -h / 2, w * 0.05, h);
      });
      at(pen, -w * 0.19, 0, -0.1, () => {
        for (const [by, ink] of [
          [7, "#6e1620"],
          [0, "#e5333d"],
        ] as const) {
          write(pen, "HONEY", by, by - h * 0.2, h * 0.22, ink);
          write(pen, "HOOPS", by, by + h * 0.04, h * 0.28, ink);
        }
        write(pen, "Start the day in gear", 0, h * 0.27, h * 0.075, "#6e3a10");
      });
      bevel(prop, prop.outline, 10);
    },
  },
  carton: {
    height: 110,
    paint(prop) {
      const { pen, w, h, color } = prop;
      fill(pen, prop.outline, CHINA);
      within(pen, prop.outline, () => {
        wash(pen, color, w * 0.3, -h / 2, w * 0.2, h);
        wash(pen, shade(color, 0.2), -w / 2, -h / 2, w * 0.24, h);
        fill(pen, polygon(-w / 2, 0, -w * 0.26, -h / 2, -w * 0.26, h / 2), shade(color, -0.15));
        for (const [x, y] of [
          [-0.14, -0.44],
          [0.2, 0.42],
          [-0.1, 0.5],
          [0.22, -0.5],
        ] as const) {
          at(pen, w * x, h * y, 0, () => fill(pen, blob(42, 34, prop.roll, 0.2), "#2a2c3a"));
        }
      });
      write(pen, "MILK", w * 0.02, 4, h * 0.38, color);
      bevel(prop, prop.outline, 10);
    },
  },
  jam: {
    height: 110,
    paint(prop) {
      const { pen, r } = prop;
      raised(prop, prop.outline, "#8e1830", 9);
      resting(prop, oval(0, 0, r * 0.88), "#e2b74f", 9);
      around(prop, 44, () => stroke(pen, line(r * 0.8, 0, r * 0.87, 0), black(0.25), 3));
      sunken(prop, oval(0, 0, r * 0.72), CHINA, 4);
      stroke(pen, oval(0, 0, r * 0.62), "#c92a44", 4);
      write(pen, "JAM", 0, 3, r * 0.46, "#c92a44");
    },
  },
  orange: {
    height: 120,
    paint(prop) {
      const { pen, r } = prop;
      fill(pen, prop.outline, "#ff9420");
      strew(prop, 420, r * 0.96, r * 0.96, (n) =>
        fill(pen, oval(0, 0, 1.6), n % 2 ? "#c9600a55" : white(0.22)),
      );
      dome(prop, 0, 0, r, r, 0.35);
      resting(prop, oval(r * 0.36, r * 0.1, r * 0.34, r * 0.14, 0.3), "#3f9a3c", 6);
      fill(pen, oval(0, 0, r * 0.07), "#55601f");
    },
  },
  berry: {
    height: 34,
    paint(prop) {
      fill(prop.pen, prop.outline, "#4a55a8");
      dome(prop, 0, 0, prop.r, prop.r, 0.4);
      around(prop, 5, () => fill(prop.pen, polygon(0, -4, 9, 0, 0, 4), "#1f2250"));
    },
  },
  butter: {
    height: 55,
    corner: 26,
    paint(prop) {
      const { pen, w, h } = prop;
      raised(prop, prop.outline, "#bfe0ee", 8);
      resting(prop, slab(-w * 0.08, 0, w * 0.62, h * 0.62, 9), "#ffe582", 16);
      resting(prop, slab(w * 0.33, 4, w * 0.1, h * 0.6, 6), "#ffe582", 9);
      across(-w * 0.3, w * 0.16, 18, (x) =>
        stroke(pen, line(x, -h * 0.18, x + 8, h * 0.18), "#e2b94a66", 3),
      );
    },
  },
  sugar: {
    height: 40,
    paint(prop) {
      raised(prop, prop.outline, "#d9a866", 6);
      strew(prop, 70, prop.r * 0.95, prop.r * 0.95, (n) =>
        wash(prop.pen, n % 2 ? white(0.7) : "#8a5a2066", 0, 0, 2.4, 2.4),
      );
    },
  },
  handle: {
    height: 16,
    corner: 18,
    paint(prop) {
      fill(prop.pen, prop.outline, barrel(prop, prop.h, STEEL));
      stroke(prop.pen, slab(0, 0, prop.w - 30, prop.h * 0.45, 9), black(0.16), 2);
    },
  },
  spoon: {
    height: 22,
    paint(prop) {
      raised(prop, prop.outline, "#d5dce6", 5);
      sunken(
        prop,
        oval(0, 0, prop.w / 2 - 7, prop.h / 2 - 7),
        barrel(prop, -prop.h, ["#8d97a6", "#c3ccd8", "#fff", "#c3ccd8"]),
        12,
      );
    },
  },
  blade: {
    height: 8,
    corner: 24,
    paint(prop) {
      fill(prop.pen, prop.outline, barrel(prop, prop.h, STEEL));
      across(-prop.w * 0.1, prop.w * 0.42, 9, (x) =>
        stroke(prop.pen, line(x, prop.r - 10, x, prop.r - 2), black(0.3), 2),
      );
    },
  },
  toast: { height: 22, corner: 26, paint: (prop) => toast(prop, prop.w, prop.h) },
};
