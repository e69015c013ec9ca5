// The surface of each table, and how its road is marked.

import { boxAround, TAU } from "../../maths";
import { ownValue } from "../../ownValue";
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
import { PARTY_COLORS } from "../props/party";
import { fillArea, speckle, type Texture, texture, wood } from "../textures";
import type { Road } from "./roadGeometry";
import {
  alongEdges,
  edgeLines,
  pieceAt,
  type SceneryPiece,
  wholeRoadPiece,
} from "./sceneryPlacement";

const sugar = texture(160, 160, (ctx, random) => {
  fillArea(ctx, "#f7e3c0e0");
  speckle(ctx, random, 160, 700, 1.6, [white(0.9), "#d9b9a044"]);
});

const breakfast: Theme = {
  surface: texture(240, 240, (ctx) => {
    fillArea(ctx, "#fbf1e2");
    fillArea(ctx, "#e2433f66", 0, 0, 120, 240);
    fillArea(ctx, "#e2433f66", 0, 0, 240, 120);
    for (let thread = 0; thread < 240; thread += 4) {
      fillArea(ctx, white(0.13), thread, 0, 1.3, 240);
      fillArea(ctx, black(0.035), 0, thread, 240, 1.3);
    }
  }),
  sideColor: "#b9534d",
  floorColor: "#4a3a44",
  markingColor: "#8a4b22",
  dustColor: "#fff3df",
  roadSurface: (road) => [
    wholeRoadPiece(road, (ctx) => {
      fill(ctx, road.area(17), white(0.22));
      fill(ctx, road.area(4), sugar(ctx));
    }),
  ],
  roadEdges: (road) => [
    ...alongEdges(road, 33, 13, (ctx, random) => {
      const [x, y] = [random() * 5 - 2, random() * 8 - 4];
      const color = pickRandom(["#e9a83c", "#dd9430", "#f2bb55", "#c9792a"], random);
      // Undo the road's angle, so that every hoop is lit from the same side.
      ctx.rotate(-Math.atan2(ctx.getTransform().b, ctx.getTransform().a));
      stroke(ctx, ellipse(x + 2, y + 3, 8.5), black(0.25), 8);
      stroke(ctx, ellipse(x, y, 8.5), shade(color, -0.25), 8);
      stroke(ctx, ellipse(x - 0.6, y - 0.8, 8.4), color, 5.8);
      stroke(ctx, ellipse(x - 1.2, y - 1.6, 8.3), "#ffe9b077", 1.8);
    }),
  ],
};

const desk: Theme = {
  surface: wood("#9a6238", 200, 0.25),
  sideColor: "#6b4022",
  floorColor: "#333a55",
  markingColor: "#2b4fc2",
  dustColor: "#e8d9c2",
  roadSurface: (road) => [
    ...road.distancesEvery(250).map((along) =>
      pieceAt(road.pose(along), 200 + road.halfWidth, (ctx, random) => {
        const [w, h] = [400, 2 * road.halfWidthAt(along) + 44];
        ctx.rotate((random() - 0.5) * 0.13);
        stroke(ctx, rect(0, 0, w, h), black(0.13), 5);
        fill(
          ctx,
          rect(0, 0, w, h),
          pickRandom(["#fbf8ee", "#f6f2e4", "#fdf3c8", "#fffdf7"], random),
        );
        for (let x = 50 - w / 2; x < w / 2; x += 25)
          stroke(ctx, polyline(x, -h / 2, x, h / 2), "#6d9fdd48", 1.3);
        stroke(ctx, polyline(-w / 2, h / 2 - 48, w / 2, h / 2 - 48), "#e5484d55", 1.6);
      }),
    ),
  ],
  roadEdges: (road) => [
    edgeLines(road, (ctx, edge) => {
      stroke(ctx, edge, "#ffd91fcc", 19);
      stroke(ctx, edge, "#2b4fc2", 3.4);
    }),
  ],
};

const pool: Theme = {
  surface: texture(200, 200, (ctx, random) => {
    fillArea(ctx, "#17804f");
    speckle(ctx, random, 200, 7000, 1.5, [white(0.05), black(0.07)]);
  }),
  sideColor: "#4a2413",
  floorColor: "#3d2533",
  markingColor: "#d9efff",
  dustColor: "#a9d8ff",
  roadSurface: (road) => [wholeRoadPiece(road, (ctx) => fill(ctx, road.area(0), "#c8f0ff24"))],
  roadEdges: (road) => [
    ...alongEdges(road, 14, 5, (ctx, random) => {
      stroke(ctx, polyline(-7, random() * 2, 7, random() * 2), "#cfeaff8c", 8);
      for (let n = 0; n < 9; n++)
        fillArea(ctx, white(0.55), random() * 16 - 8, random() * 17 - 8, 1.8, 1.5);
    }),
  ],
};

const dampSand = texture(220, 220, (ctx, random) => {
  fillArea(ctx, "#c99d5c");
  speckle(ctx, random, 220, 3500, 1.7, [white(0.13), black(0.1)]);
});

const sandpit: Theme = {
  surface: texture(480, 480, (ctx, random) => {
    fillArea(ctx, "#efd193");
    for (let y = -40; y < 520; y += 40) {
      const ripple = Array.from({ length: 49 }, (_, n) => {
        const turn = (n / 48) * TAU;
        return [
          n * 10,
          y + 13 * Math.sin(2 * turn + (y / 480) * TAU) + 5 * Math.sin(5 * turn + (y / 120) * TAU),
        ];
      });
      stroke(ctx, polyline(...ripple.flat()), "#b9893f1c", 13);
      drawAt(ctx, 0, -10, 0, () => stroke(ctx, polyline(...ripple.flat()), white(0.16), 6));
    }
    speckle(ctx, random, 480, 16000, 1.7, [white(0.35), "#8a5a2030"]);
  }),
  sideColor: "#8a5a32",
  floorColor: "#2f5a34",
  markingColor: "#6e4518",
  dustColor: "#f3dca6",
  roadEdges: () => [],
  roadSurface: (road) => {
    const rakes = road.lanes(7);
    return [
      wholeRoadPiece(road, (ctx) => {
        drawAt(ctx, 5, 7, 0, () => fill(ctx, road.area(23), "#8a5a2038"));
        fill(ctx, road.area(21), "#fbe6b4");
        fill(ctx, road.area(3), "#a87c42");
        drawAt(ctx, 3, 4, 0, () => fill(ctx, road.area(-1.5), dampSand(ctx)));
        for (const rake of rakes) stroke(ctx, rake, "#7a52201c", 7);
      }),
    ];
  },
};

const workshop: Theme = {
  surface: wood("#d3a566", 170, 0.8),
  sideColor: "#8f6533",
  floorColor: "#3e4350",
  markingColor: "#fff3d0",
  dustColor: "#f0d9a8",
  roadSurface: (road) => [wholeRoadPiece(road, (ctx) => fill(ctx, road.area(3), "#3b2a2488"))],
  roadEdges: (road) => [
    edgeLines(road, (ctx, edge) => stroke(ctx, edge, "#f7c51e", 22)),
    ...alongEdges(road, 40, 0, (ctx) =>
      fill(ctx, polygon(-15, 11, -3, -11, 15, -11, 3, 11), "#26232b"),
    ),
  ],
};

const bathroom: Theme = {
  surface: texture(720, 720, (ctx, random) => {
    fillArea(ctx, "#e6efee");
    for (let n = 0; n < 16; n++) {
      const color = pickRandom(["#58b4c9", "#62bdd0", "#4faac2", "#6cc4d3"], random);
      drawAt(ctx, 90 + (n % 4) * 180, 90 + Math.floor(n / 4) * 180, 0, () => {
        fill(ctx, rect(0, 0, 172, 172, 12), shade(color, -0.22));
        fill(ctx, rect(-1.5, -1.5, 169, 169, 12), shade(color, 0.45));
        fill(ctx, rect(0, 0, 166, 166, 10), color);
        clipTo(ctx, rect(0, 0, 166, 166, 10), () => {
          stroke(ctx, polyline(-100, 30, 30, -100), white(0.12), 34);
          stroke(ctx, polyline(-100, 72, 72, -100), white(0.1), 9);
        });
      });
    }
  }),
  sideColor: "#dfe9ee",
  floorColor: "#37485c",
  markingColor: "#1c5f8a",
  dustColor: "#ffffff",
  roadSurface: (road) => [wholeRoadPiece(road, (ctx) => fill(ctx, road.area(3), white(0.58)))],
  roadEdges: (road) => [
    edgeLines(road, (ctx, edge) => {
      drawAt(ctx, 2, 3, 0, () => stroke(ctx, edge, black(0.2), 22));
      stroke(ctx, edge, "#fdfdfb", 21);
      drawAt(ctx, 3, 4, 0, () => stroke(ctx, edge, "#ef4d5e", 4.5));
      drawAt(ctx, -3, -4, 0, () => stroke(ctx, edge, "#2fc4a5", 4.5));
    }),
  ],
};

const crepePaper = texture(180, 180, (ctx, random) => {
  fillArea(ctx, "#fde6ef");
  for (let n = 0; n < 260; n++)
    fillArea(
      ctx,
      n % 2 ? white(0.5) : "#d98aae1e",
      random() * 180,
      random() * 160,
      1.4,
      8 + random() * 14,
    );
});

const party: Theme = {
  surface: texture(520, 520, (ctx, random) => {
    fillArea(ctx, "#7a5cc9");
    for (let n = 0; n < 16; n++)
      fill(
        ctx,
        ellipse(32 + (n % 4) * 130 + (n & 4 ? 65 : 0), 65 + (n >> 2) * 130, 27),
        white(0.13),
      );
    for (let n = 0; n < 70; n++)
      drawAt(ctx, 10 + random() * 500, 10 + random() * 500, random() * 3, () =>
        fill(ctx, n % 2 ? rect(0, 0, 13, 7) : ellipse(0, 0, 4.5), `${PARTY_COLORS[n % 6]}cc`),
      );
    speckle(ctx, random, 520, 9000, 1.6, [white(0.05), black(0.05)]);
  }),
  sideColor: "#55399c",
  floorColor: "#4a3a44",
  markingColor: "#b8327a",
  dustColor: "#ffe9f4",
  roadSurface: (road) => [
    wholeRoadPiece(road, (ctx) => {
      drawAt(ctx, 3, 5, 0, () => fill(ctx, road.area(20), black(0.2)));
      fill(ctx, road.area(10), crepePaper(ctx));
    }),
  ],
  roadEdges: (road) =>
    alongEdges(road, 30, 12, (ctx, _, n) => {
      stroke(ctx, rect(1, 2, 32, 15, 7), black(0.2), 5.5);
      stroke(ctx, rect(0, 0, 32, 15, 7), PARTY_COLORS[n % 6] as string, 5.5);
    }),
};

const SQUARE_COLORS = ["#fff0c4", "#ffd9c9", "#fff0c4", "#cfeaf7", "#fff0c4", "#d6f0c8"];

const games: Theme = {
  surface: texture(600, 600, (ctx, random) => {
    fillArea(ctx, "#1f6f78");
    for (const corner of [0, 300]) fillArea(ctx, "#2a8590", corner, corner, 300, 300);
    for (const line of [0, 300]) {
      fillArea(ctx, "#e8c86a44", line, 0, 3, 600);
      fillArea(ctx, "#e8c86a44", 0, line, 600, 3);
    }
    speckle(ctx, random, 600, 26000, 1.7, [white(0.05), black(0.06)]);
  }),
  sideColor: "#5a3420",
  floorColor: "#40333a",
  markingColor: "#8a3a22",
  dustColor: "#fff6e3",
  roadSurface: (road) => {
    const starts = road.distancesEvery(230);
    const length = (road.to - road.from) / starts.length;
    return [
      wholeRoadPiece(road, (ctx) => {
        drawAt(ctx, 4, 6, 0, () => fill(ctx, road.area(16), black(0.25)));
        fill(ctx, road.area(0), "#fff0c4");
      }),
      ...starts.map((along, n) => {
        const [square, pose] = [
          road.strip(along, along + length, -1, 1),
          road.pose(along + length / 2),
        ];
        return {
          box: boxAround([pose], 2 * road.halfWidth + length),
          paint(ctx: Context2D) {
            fill(ctx, square, SQUARE_COLORS[n % SQUARE_COLORS.length] as string);
            stroke(ctx, square, "#5a342055", 3);
            drawText(ctx, String(n + 1), pose.x, pose.y, 64, "#5a34202b");
          },
        };
      }),
    ];
  },
  roadEdges: (road) => [
    edgeLines(road, (ctx, edge) => {
      stroke(ctx, edge, "#3a2416", 20);
      stroke(ctx, edge, "#e8c86a", 7);
    }),
  ],
};

const plastic = texture(120, 120, (ctx, random) => {
  fillArea(ctx, "#565b6e");
  speckle(ctx, random, 120, 700, 1.4, [white(0.06), black(0.1)]);
});

const playmat: Theme = {
  surface: texture(400, 400, (ctx, random) => {
    fillArea(ctx, "#57a85c");
    fillArea(ctx, white(0.06), 0, 0, 200, 400);
    speckle(ctx, random, 400, 14000, 2, [white(0.07), black(0.07)]);
  }),
  sideColor: "#3a7040",
  floorColor: "#4a3a44",
  markingColor: "#fff6e3",
  dustColor: "#cfe3b0",
  roadSurface: (road) => [
    wholeRoadPiece(road, (ctx) => {
      drawAt(ctx, 4, 6, 0, () => fill(ctx, road.area(16), black(0.25)));
      fill(ctx, road.area(16), "#fff6e3");
      fill(ctx, road.area(0), plastic(ctx));
    }),
    ...road
      .distancesEvery(320)
      .map((along) =>
        pieceAt(road.pose(along), road.halfWidth, (ctx) =>
          stroke(
            ctx,
            polyline(0, -road.halfWidthAt(along), 0, road.halfWidthAt(along)),
            black(0.25),
            2,
          ),
        ),
      ),
  ],
  roadEdges: (road) => alongEdges(road, 64, 8, (ctx) => fill(ctx, rect(0, 0, 32, 16), "#e5484d")),
};

const THEMES: Record<string, Theme> = {
  breakfast,
  desk,
  pool,
  sandpit,
  workshop,
  bathroom,
  party,
  games,
};

export const THEME_NAMES = [...Object.keys(THEMES), "playmat"];

export function themeOf(name: string): Theme {
  return ownValue(THEMES, name) ?? playmat;
}

/** The look of one kind of table. */
export interface Theme {
  surface: Texture;
  /** The table's side, seen at its edge. */
  sideColor: string;
  floorColor: string;
  /** For the arrows, the grid and the finish line. */
  markingColor: string;
  dustColor: string;
  /**
   * What covers the road, and what marks its edges. Keep both flat: players take anything that
   * stands up for an obstacle.
   */
  roadSurface(road: Road): SceneryPiece[];
  roadEdges(road: Road): SceneryPiece[];
}
