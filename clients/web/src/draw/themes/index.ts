// The surface of each table, and how its road is marked.

import { TAU } from "../../maths";
import {
  at,
  black,
  fill,
  line,
  oval,
  pick,
  polygon,
  shade,
  slab,
  stroke,
  white,
  within,
} from "../paint";
import { speckle, texture, wash, wood } from "../textures";
import { allRound, alongEdges, edgeLines, pieceAt, type Theme } from "./theme";

const sugar = texture(160, 160, (pen, roll) => {
  wash(pen, "#f7e3c0e0");
  speckle(pen, roll, 160, 700, 1.6, [white(0.9), "#d9b9a044"]);
});

const breakfast: Theme = {
  surface: texture(240, 240, (pen) => {
    wash(pen, "#fbf1e2");
    wash(pen, "#e2433f66", 0, 0, 120, 240);
    wash(pen, "#e2433f66", 0, 0, 240, 120);
    for (let thread = 0; thread < 240; thread += 4) {
      wash(pen, white(0.13), thread, 0, 1.3, 240);
      wash(pen, black(0.035), 0, thread, 240, 1.3);
    }
  }),
  rim: "#b9534d",
  floor: "#4a3a44",
  ink: "#8a4b22",
  dust: "#fff3df",
  paving: (road) => [
    allRound(road, (pen) => {
      fill(pen, road.band(17), white(0.22));
      fill(pen, road.band(4), sugar(pen));
    }),
  ],
  edging: (road) => [
    ...alongEdges(road, 33, 13, (pen, roll) => {
      const [x, y] = [roll() * 5 - 2, roll() * 8 - 4];
      const color = pick(["#e9a83c", "#dd9430", "#f2bb55", "#c9792a"], roll);
      pen.rotate(-Math.atan2(pen.getTransform().b, pen.getTransform().a)); // keep the light steady
      stroke(pen, oval(x + 2, y + 3, 8.5), black(0.25), 8);
      stroke(pen, oval(x, y, 8.5), shade(color, -0.25), 8);
      stroke(pen, oval(x - 0.6, y - 0.8, 8.4), color, 5.8);
      stroke(pen, oval(x - 1.2, y - 1.6, 8.3), "#ffe9b077", 1.8);
    }),
  ],
};

const desk: Theme = {
  surface: wood("#9a6238", 200, 0.25),
  rim: "#6b4022",
  floor: "#333a55",
  ink: "#2b4fc2",
  dust: "#e8d9c2",
  paving: (road) => [
    ...road.every(250).map((along) =>
      pieceAt(road.pose(along), 200 + road.halfWidth, (pen, roll) => {
        const [w, h] = [400, 2 * road.halfWidthAt(along) + 44];
        pen.rotate((roll() - 0.5) * 0.13);
        stroke(pen, slab(0, 0, w, h), black(0.13), 5);
        fill(pen, slab(0, 0, w, h), pick(["#fbf8ee", "#f6f2e4", "#fdf3c8", "#fffdf7"], roll));
        for (let x = 50 - w / 2; x < w / 2; x += 25)
          stroke(pen, line(x, -h / 2, x, h / 2), "#6d9fdd48", 1.3);
        stroke(pen, line(-w / 2, h / 2 - 48, w / 2, h / 2 - 48), "#e5484d55", 1.6);
      }),
    ),
  ],
  edging: (road) => [
    edgeLines(road, (pen, edge) => {
      stroke(pen, edge, "#ffd91fcc", 19);
      stroke(pen, edge, "#2b4fc2", 3.4);
    }),
  ],
};

const pool: Theme = {
  surface: texture(200, 200, (pen, roll) => {
    wash(pen, "#17804f");
    speckle(pen, roll, 200, 7000, 1.5, [white(0.05), black(0.07)]);
  }),
  rim: "#4a2413",
  floor: "#3d2533",
  ink: "#d9efff",
  dust: "#a9d8ff",
  paving: (road) => [allRound(road, (pen) => fill(pen, road.band(0), "#c8f0ff24"))],
  edging: (road) => [
    ...alongEdges(road, 14, 5, (pen, roll) => {
      stroke(pen, line(-7, roll() * 2, 7, roll() * 2), "#cfeaff8c", 8);
      for (let n = 0; n < 9; n++)
        wash(pen, white(0.55), roll() * 16 - 8, roll() * 17 - 8, 1.8, 1.5);
    }),
  ],
};

const dampSand = texture(220, 220, (pen, roll) => {
  wash(pen, "#c99d5c");
  speckle(pen, roll, 220, 3500, 1.7, [white(0.13), black(0.1)]);
});

const sandpit: Theme = {
  surface: texture(480, 480, (pen, roll) => {
    wash(pen, "#efd193");
    for (let y = -40; y < 520; y += 40) {
      const ripple = Array.from({ length: 49 }, (_, n) => {
        const turn = (n / 48) * TAU;
        return [
          n * 10,
          y + 13 * Math.sin(2 * turn + (y / 480) * TAU) + 5 * Math.sin(5 * turn + (y / 120) * TAU),
        ];
      });
      stroke(pen, line(...ripple.flat()), "#b9893f1c", 13);
      at(pen, 0, -10, 0, () => stroke(pen, line(...ripple.flat()), white(0.16), 6));
    }
    speckle(pen, roll, 480, 16000, 1.7, [white(0.35), "#8a5a2030"]);
  }),
  rim: "#8a5a32",
  floor: "#2f5a34",
  ink: "#6e4518",
  dust: "#f3dca6",
  edging: () => [],
  paving: (road) => {
    const rakes = road.lanes(7);
    return [
      allRound(road, (pen) => {
        at(pen, 5, 7, 0, () => fill(pen, road.band(23), "#8a5a2038"));
        fill(pen, road.band(21), "#fbe6b4");
        fill(pen, road.band(3), "#a87c42");
        at(pen, 3, 4, 0, () => fill(pen, road.band(-1.5), dampSand(pen)));
        for (const rake of rakes) stroke(pen, rake, "#7a52201c", 7);
      }),
    ];
  },
};

const workshop: Theme = {
  surface: wood("#d3a566", 170, 0.8),
  rim: "#8f6533",
  floor: "#3e4350",
  ink: "#fff3d0",
  dust: "#f0d9a8",
  paving: (road) => [allRound(road, (pen) => fill(pen, road.band(3), "#3b2a2488"))],
  edging: (road) => [
    edgeLines(road, (pen, edge) => stroke(pen, edge, "#f7c51e", 22)),
    ...alongEdges(road, 40, 0, (pen) =>
      fill(pen, polygon(-15, 11, -3, -11, 15, -11, 3, 11), "#26232b"),
    ),
  ],
};

const bathroom: Theme = {
  surface: texture(720, 720, (pen, roll) => {
    wash(pen, "#e6efee");
    for (let n = 0; n < 16; n++) {
      const color = pick(["#58b4c9", "#62bdd0", "#4faac2", "#6cc4d3"], roll);
      at(pen, 90 + (n % 4) * 180, 90 + Math.floor(n / 4) * 180, 0, () => {
        fill(pen, slab(0, 0, 172, 172, 12), shade(color, -0.22));
        fill(pen, slab(-1.5, -1.5, 169, 169, 12), shade(color, 0.45));
        fill(pen, slab(0, 0, 166, 166, 10), color);
        within(pen, slab(0, 0, 166, 166, 10), () => {
          stroke(pen, line(-100, 30, 30, -100), white(0.12), 34);
          stroke(pen, line(-100, 72, 72, -100), white(0.1), 9);
        });
      });
    }
  }),
  rim: "#dfe9ee",
  floor: "#37485c",
  ink: "#1c5f8a",
  dust: "#ffffff",
  paving: (road) => [allRound(road, (pen) => fill(pen, road.band(3), white(0.58)))],
  edging: (road) => [
    edgeLines(road, (pen, edge) => {
      at(pen, 2, 3, 0, () => stroke(pen, edge, black(0.2), 22));
      stroke(pen, edge, "#fdfdfb", 21);
      at(pen, 3, 4, 0, () => stroke(pen, edge, "#ef4d5e", 4.5));
      at(pen, -3, -4, 0, () => stroke(pen, edge, "#2fc4a5", 4.5));
    }),
  ],
};

const plastic = texture(120, 120, (pen, roll) => {
  wash(pen, "#565b6e");
  speckle(pen, roll, 120, 700, 1.4, [white(0.06), black(0.1)]);
});

const playmat: Theme = {
  surface: texture(400, 400, (pen, roll) => {
    wash(pen, "#57a85c");
    wash(pen, white(0.06), 0, 0, 200, 400);
    speckle(pen, roll, 400, 14000, 2, [white(0.07), black(0.07)]);
  }),
  rim: "#3a7040",
  floor: "#4a3a44",
  ink: "#fff6e3",
  dust: "#cfe3b0",
  paving: (road) => [
    allRound(road, (pen) => {
      at(pen, 4, 6, 0, () => fill(pen, road.band(16), black(0.25)));
      fill(pen, road.band(16), "#fff6e3");
      fill(pen, road.band(0), plastic(pen));
    }),
    ...road
      .every(320)
      .map((along) =>
        pieceAt(road.pose(along), road.halfWidth, (pen) =>
          stroke(
            pen,
            line(0, -road.halfWidthAt(along), 0, road.halfWidthAt(along)),
            black(0.25),
            2,
          ),
        ),
      ),
  ],
  edging: (road) => alongEdges(road, 64, 8, (pen) => fill(pen, slab(0, 0, 32, 16), "#e5484d")),
};

const THEMES: Record<string, Theme> = { breakfast, desk, pool, sandpit, workshop, bathroom };

export const THEME_NAMES = [...Object.keys(THEMES), "playmat"];

export function themeOf(name: string): Theme {
  return Object.hasOwn(THEMES, name) ? (THEMES[name] as Theme) : playmat;
}
