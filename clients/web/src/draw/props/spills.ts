// Patches: liquids and powders.

import { black, blend, fill, oval, shade, stroke, white, within } from "../paint";
import { type Art, bevel, blob, dome, type Prop, strew } from "./prop";

function puddle(color: string, opacity: string, extra?: (prop: Prop) => void): Art {
  return {
    spray: color,
    paint(prop) {
      const { pen, w, h, r, roll, light } = prop;
      const shape = blob(w / 2, h / 2, roll, Math.min(0.07, 16 / r));
      for (let n = 0; n < 9; n++) {
        const [turn, out] = [roll() * 7, 22 + roll() * 26];
        shape.addPath(
          oval(Math.cos(turn) * (w / 2 + out), Math.sin(turn) * (h / 2 + out), 3 + roll() * 7),
        );
      }
      stroke(pen, shape, `${shade(color, -0.4)}66`, 4);
      fill(pen, shape, color + opacity);
      within(pen, shape, () => extra?.(prop));
      bevel(prop, shape, 9, 0.9);
      const [shine, toward] = [new Path2D(), Math.atan2(light.y, light.x)];
      shine.ellipse(0, 0, w / 2 - r * 0.26, h / 2 - r * 0.26, 0, toward - 0.3, toward + 0.3);
      stroke(pen, shine, white(0.65), 7);
    },
  };
}

function powder(color: string, grain: number): Art {
  return {
    spray: color,
    paint(prop) {
      const { pen, w, h, roll } = prop;
      for (const share of [1.04, 0.92, 0.7])
        fill(pen, blob((w / 2) * share, (h / 2) * share, roll), `${color}70`);
      strew(prop, (w * h) / 110, w * 0.55, h * 0.55, (n) =>
        fill(
          pen,
          oval(0, 0, grain * (0.6 + roll()), grain * 0.6, roll() * 3),
          shade(color, n % 3 ? 0.4 : -0.25),
        ),
      );
    },
  };
}

function ripples({ pen, w, h, roll }: Prop): void {
  for (const share of [0.3, 0.58, 0.86])
    stroke(pen, blob((w / 2) * share, (h / 2) * share, roll, 0.03), white(0.3), 3);
}

function bubbles(prop: Prop, count: number, opacity: number): void {
  const { pen, w, h, roll } = prop;
  strew(prop, count, w / 2 - 8, h / 2 - 8, () => {
    const size = 6 + roll() ** 2 * 20;
    fill(pen, oval(0, 0, size), white(opacity));
    stroke(pen, oval(0, 0, size), roll() < 0.5 ? "#b9a8f0aa" : "#8fd0f0cc", 1.6);
    fill(pen, oval(prop.light.x * size * 0.5, prop.light.y * size * 0.5, size * 0.2), "#fff");
  });
}

export const SPILLS: Record<string, Art> = {
  milk: puddle("#f4f9ff", "ff", ({ pen, w, h, roll }) => {
    for (const share of [0.35, 0.65])
      stroke(pen, blob((w / 2) * share, (h / 2) * share, roll), "#b9cdea55", 5);
  }),
  honey: puddle("#e59a12", "e0"),
  juice: puddle("#ff9a2e", "c8"),
  ink: puddle("#1f2f8f", "f0"),
  coffee: puddle("#6b3d1e", "d8"),
  puddle: puddle("#5aa6c9", "d0", ripples),
  water: puddle("#2f8fe0", "88", ripples),
  oil: puddle("#17151f", "f2", ({ pen, w, h, roll }) => {
    const sheen = blend(pen.createLinearGradient(-w / 2, -h / 2, w / 2, h / 2), [
      "#b04cff66",
      "#2fd5ff66",
      "#ffe14c55",
      "#ff4ca866",
    ]);
    for (const share of [0.2, 0.42, 0.66])
      stroke(pen, blob((w / 2) * share, (h / 2) * share, roll, 0.16), sheen, 8);
  }),
  dust: powder("#8fc8ff", 1.6),
  sand: powder("#f6dda2", 2),
  sawdust: powder("#f0cf90", 4.5),
  suds: {
    spray: "#ffffff",
    paint(prop) {
      fill(prop.pen, blob(prop.w / 2, prop.h / 2, prop.roll), "#e4dcffcc");
      bubbles(prop, (prop.w * prop.h) / 520, 0.6);
    },
  },
  bubbles: { paint: (prop) => bubbles(prop, prop.r / 6, 0.3) },
  drops: {
    paint: (prop) =>
      strew(prop, 4, prop.r, prop.r, () => {
        const size = 5 + prop.roll() * 9;
        fill(prop.pen, oval(2, 2, size), black(0.08));
        dome(prop, 0, 0, size);
      }),
  },
  ring: {
    paint({ pen, r, roll }) {
      stroke(pen, blob(r, r, roll, 0.012), "#5a2f1238", 11);
      stroke(pen, blob(r + 4, r + 4, roll, 0.015), "#5a2f1244", 2.5);
    },
  },
};
