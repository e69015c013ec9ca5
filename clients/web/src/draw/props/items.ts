// The items, the boxes that they come in, and what they leave on the table.

import {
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
  withColorStops,
} from "../canvasHelpers";
import {
  bevel,
  blob,
  cylinderGradient,
  glint,
  type PropArt,
  raised,
  scatter,
  shadeDome,
} from "./artHelpers";

export const ITEM_PROPS: Record<string, PropArt> = {
  box: {
    height: 26,
    motion: "bob",
    reach: 1.4,
    paint(prop) {
      const { ctx, r } = prop;
      const box = rect(0, 0, r * 1.75, r * 1.75, r * 0.3);
      stroke(ctx, box, "#1d2140", r * 0.2);
      const colors = ["#ffe36b", "#ff8a2a", "#f2459b"];
      raised(prop, box, withColorStops(ctx.createLinearGradient(-r, -r, r, r), colors), r * 0.16);
      drawText(ctx, "?", r * 0.05, r * 0.16, r * 1.5, "#1d214088");
      drawText(ctx, "?", 0, r * 0.08, r * 1.5, "#fff");
    },
  },
  fizz: {
    paint(prop) {
      const { ctx, r } = prop;
      drawAt(ctx, 0, 0, -0.6, () => {
        for (const side of [-r, r])
          fill(
            ctx,
            polygon(0, 0, side * 1.05, -r * 0.45, side * 0.9, 0, side * 1.05, r * 0.45),
            "#fff0a8",
          );
      });
      fill(ctx, ellipse(0, 0, r * 0.62), "#ffb41f");
      const bolt = [0.12, -0.5, -0.28, 0.08, -0.03, 0.08, -0.12, 0.5, 0.28, -0.1, 0.03, -0.1];
      fill(ctx, polygon(...bolt.map((each) => each * r)), "#d9343a");
      shadeDome(prop, 0, 0, r * 0.62);
    },
  },
  blob: {
    reach: 1.5,
    paint(prop) {
      const { ctx, r, random } = prop;
      const shape = blob(r * 1.05, r * 1.05, random, 0.17);
      stroke(ctx, shape, "#5c0a1e", 3);
      fill(ctx, shape, "#c81e3e");
      scatter(prop, 14, r * 0.8, r * 0.8, () => fill(ctx, ellipse(0, 0, 2, 1.2), "#ffd98a"));
      bevel(prop, shape, 5);
      glint(prop, r * 0.6, 3.5);
    },
  },
  marble: {
    height: 18,
    motion: "roll",
    paint(prop) {
      const { ctx, r, color } = prop;
      fill(ctx, prop.outline, "#d8f4ff");
      clipTo(ctx, prop.outline, () => {
        for (const side of [-1, 1]) {
          const swirl = new Path2D(
            `M0 0Q${side * r * 0.7} ${side * r * -0.7} ${side * r} ${side * r * 0.2}`,
          );
          stroke(ctx, swirl, color, r * 0.5);
        }
      });
      shadeDome(prop, 0, 0, r, r, 1);
      stroke(ctx, prop.outline, "#1d2140aa", r * 0.1);
    },
  },
  bubble: {
    paint(prop) {
      const { ctx, r } = prop;
      const film = ["#8fe3ff10", "#8fe3ff28", "#8fe3ff55", "#d9a8ffcc"];
      fill(ctx, prop.outline, withColorStops(ctx.createRadialGradient(0, 0, 0, 0, 0, r), film));
      stroke(ctx, ellipse(0, 0, r * 0.97), "#3aa8e8", r * 0.06);
      glint(prop, r * 0.72, r * 0.12, 0.95);
    },
  },
  rocket: {
    paint(prop) {
      const { ctx, r } = prop;
      drawAt(ctx, 0, 0, -0.75, () => {
        fill(ctx, polygon(-r * 0.6, -r * 0.2, -r * 1.15, 0, -r * 0.6, r * 0.2), "#ffb41f");
        fill(
          ctx,
          polygon(-r * 0.75, -r * 0.6, r * 0.1, 0, -r * 0.75, r * 0.6, -r * 0.55, 0),
          "#3e8ef7",
        );
        fill(
          ctx,
          ellipse(r * 0.2, 0, r * 0.88, r * 0.34),
          cylinderGradient(prop, r * 0.7, "#e5484d"),
        );
        stroke(
          ctx,
          polyline(-r * 0.25, -r * 0.27, -r * 0.25, r * 0.27),
          white(0.9),
          r * 0.12,
          "butt",
        );
        raised(prop, ellipse(r * 0.3, 0, r * 0.17), "#d8f4ff", r * 0.04);
      });
    },
  },
  pea: {
    height: 20,
    reach: 1.4,
    paint(prop) {
      stroke(prop.ctx, prop.outline, shade(prop.color, -0.1), 6);
      fill(prop.ctx, prop.outline, "#7ccb3c");
      shadeDome(prop, 0, 0, prop.r);
    },
  },
};
