// Props for game night.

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
} from "../canvasHelpers";
import { paintedLabel } from "../paintedLabel";
import {
  type PropArt,
  type PropCanvas,
  raised,
  raisedWithShadow,
  repeatAlong,
  repeatAround,
  shadeDome,
  sunken,
} from "./artHelpers";

const IVORY = "#fbf6e6";
/** For each count, which of a three by three grid's places have a pip. */
const PIPS = ["", "4", "08", "048", "0268", "02468", "023568"];

function pips(prop: PropCanvas, count: string | undefined, x: number, size: number, color: string) {
  for (const place of PIPS[Number(count)] ?? "4") {
    const [column, row] = [(Number(place) % 3) - 1, Math.floor(Number(place) / 3) - 1];
    sunken(prop, ellipse(x + column * size * 0.27, row * size * 0.27, size * 0.095), color, 2);
  }
}

function cardBack({ ctx }: PropCanvas, w: number, h: number): void {
  stroke(ctx, rect(0, 0, w, h, 14), black(0.25), 3);
  fill(ctx, rect(0, 0, w, h, 14), IVORY);
  const inner = rect(0, 0, w - 26, h - 26, 8);
  fill(ctx, inner, "#2b4fc2");
  clipTo(ctx, inner, () =>
    repeatAlong(-w, w, 24, (x) => {
      for (const lean of [-1, 1])
        stroke(ctx, polyline(x - lean * h, -h, x + lean * h, h), "#ffffff55", 2.5);
    }),
  );
}

export const GAMES_PROPS: Record<string, PropArt> = {
  // not translated: its name in a table's file
  "game box": {
    height: 110,
    cornerRadius: 10,
    paint(prop) {
      const { ctx, w, h, color, label } = prop;
      raised(prop, prop.outline, color, 10);
      const picture = rect(0, h * 0.12, w * 0.9, h * 0.6, 12);
      fill(ctx, picture, "#fff0c4");
      clipTo(ctx, picture, () => {
        repeatAlong(-w / 2, w / 2, h * 0.2, (x, n) =>
          repeatAlong(h * (n % 2 ? -0.08 : 0.12), h / 2, h * 0.4, (y) =>
            fill(ctx, rect(x, y, h * 0.2, h * 0.2), "#8fd0f0"),
          ),
        );
        drawAt(ctx, -w * 0.24, h * 0.12, -0.7, () => {
          for (const side of [-0.06, 0.06]) fill(ctx, rect(0, side * h, h * 0.62, 9, 4), "#8a4b22");
          repeatAlong(-h * 0.25, h * 0.26, h * 0.1, (x) =>
            fill(ctx, rect(x, 0, 8, h * 0.12), "#8a4b22"),
          );
        });
        const snake = new Path2D();
        for (let x = 0; x < 1; x += 0.02)
          snake.lineTo(w * (0.44 * x - 0.06), h * (0.12 + 0.17 * Math.sin(x * 12.6)));
        stroke(ctx, snake, "#1c6b38", h * 0.075);
        stroke(ctx, snake, "#4fcb6a", h * 0.055);
        fill(ctx, ellipse(w * 0.38, h * 0.1, h * 0.06), "#4fcb6a");
        for (const side of [-9, 9]) fill(ctx, ellipse(w * 0.38 + side, h * 0.09, 4.5), "#23232e");
      });
      const title = paintedLabel(label);
      const size = Math.min(h * 0.18, (1.5 * w) / (title.length + 1));
      drawText(ctx, title, 3, 4 - h * 0.33, size, black(0.35), w * 0.92);
      drawText(ctx, title, 0, -h * 0.33, size, "#ffd23f", w * 0.92);
    },
  },
  cards: {
    height: 50,
    cornerRadius: 14,
    paint(prop) {
      for (const angle of [0.07, -0.05, 0.03, 0])
        drawAt(prop.ctx, 0, 0, angle, () => cardBack(prop, prop.w, prop.h));
    },
  },
  card: {
    height: 4,
    cornerRadius: 10,
    paint(prop) {
      const { ctx, w, h, r, label } = prop;
      if (!label) return cardBack(prop, w, h);
      const color = label.charCodeAt(0) % 2 ? "#d9343a" : "#23232e";
      fill(ctx, prop.outline, IVORY);
      fill(ctx, polygon(0, -r * 0.6, r * 0.42, 0, 0, r * 0.6, -r * 0.42, 0), color);
      repeatAround(prop, 2, () =>
        drawText(ctx, label, r * 0.32 - w / 2, r * 0.4 - h / 2, r * 0.55, color),
      );
    },
  },
  die: {
    height: 130,
    cornerRadius: 26,
    paint(prop) {
      raised(prop, prop.outline, IVORY, 13);
      pips(prop, prop.label, 0, prop.w, "#23232e");
    },
  },
  domino: {
    height: 40,
    cornerRadius: 14,
    paint(prop) {
      const { ctx, w, h, label } = prop;
      raised(prop, prop.outline, "#2a2a38", 7);
      stroke(ctx, polyline(0, -h * 0.4, 0, h * 0.4), "#8d97a6", 4);
      pips(prop, label[0], -w / 4, h, IVORY);
      pips(prop, label[1], w / 4, h, IVORY);
    },
  },
  pawn: {
    height: 190,
    paint(prop) {
      const { r, color } = prop;
      raised(prop, prop.outline, shade(color, -0.1), 9);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.78), color, 7);
      raisedWithShadow(prop, ellipse(0, 0, r * 0.5), shade(color, 0.08), 16);
      shadeDome(prop, 0, 0, r * 0.5, r * 0.5, 0.9);
    },
  },
  draught: {
    height: 22,
    paint(prop) {
      const { ctx, r, color } = prop;
      raised(prop, prop.outline, color, 5);
      repeatAround(prop, 20, () =>
        stroke(ctx, polyline(r * 0.8, 0, r * 0.95, 0), shade(color, 0.3), 2),
      );
      sunken(prop, ellipse(0, 0, r * 0.66), shade(color, 0.08), 3);
      raised(prop, ellipse(0, 0, r * 0.36), shade(color, 0.18), 3);
    },
  },
  counter: { height: 5, paint: (prop) => raised(prop, prop.outline, prop.color, 3) },
};
