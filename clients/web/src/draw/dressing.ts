// What a route adds to its road: surfaces, banking, zones and barriers.

import { boxAround } from "../maths";
import type { Band, ZoneDrawing } from "../net/protocol";
import { at, black, fill, line, oval, type Pen, slab, stroke, white, write } from "./paint";
import type { Road } from "./road";
import { speckle, type Texture, texture, wash } from "./textures";
import { type Piece, pieceAt } from "./themes/theme";

const BANK_LANES = 8;
const FRAYED_END = 3;

const SURFACES: Record<string, Texture> = {
  kerb: texture(48, 48, (pen) => {
    wash(pen, "#fff6e3");
    for (const x of [-48, 0, 48]) stroke(pen, line(x - 12, 60, x + 60, -12), "#e5484d", 17);
  }),
  wet: texture(200, 200, (pen, roll) => {
    wash(pen, "#4aa8e8a0");
    for (let n = 0; n < 14; n++) {
      const [x, y, r] = [20 + roll() * 160, 20 + roll() * 160, 4 + roll() * 13];
      stroke(pen, oval(x, y, r), white(0.4), 1.6);
    }
  }),
  gravel: texture(160, 160, (pen, roll) => {
    wash(pen, "#8d8378");
    for (let n = 0; n < 520; n++) {
      const [x, y, r] = [3 + roll() * 154, 3 + roll() * 154, 1.5 + roll() * 2.6];
      fill(pen, oval(x + 1, y + 1, r), black(0.3));
      fill(pen, oval(x, y, r), ["#c9c0b3", "#a89d8f", "#e2dbcf", "#6f675f"][n % 4] as string);
    }
  }),
  sand: texture(160, 160, (pen, roll) => {
    wash(pen, "#f0cf86");
    speckle(pen, roll, 160, 2600, 2, [white(0.5), "#8a5a2050"]);
  }),
};

function stretch(road: Road, from: number, to: number, paint: (pen: Pen) => void): Piece {
  const poses = road.every(40, from, to).map((along) => road.pose(along));
  return { box: boxAround(poses, road.halfWidth + 40), paint };
}

export function surface(road: Road, { start, end, surface }: Band): Piece {
  const layers = Array.from({ length: FRAYED_END }, (_, n) =>
    road.strip(start + (n - 1) * 9, end - (n - 1) * 9, -1, 1),
  );
  return stretch(road, start, end, (pen) => {
    for (const [n, layer] of layers.entries()) {
      pen.globalAlpha = n === FRAYED_END - 1 ? 1 : 0.3;
      fill(pen, layer, SURFACES[surface]?.(pen) ?? black(0.2));
    }
  });
}

/** A bank is light along its high side and dark along its low, with ribs that point downhill. */
export function banking(road: Road): Piece[] {
  const gap = 70;
  return road.every(gap).flatMap((along) => {
    const bank = road.bankAt(along);
    if (Math.abs(bank) < 0.02) return [];
    const half = road.halfWidthAt(along);
    const reach = (road.to - road.from) / Math.round((road.to - road.from) / gap) / 2;
    const shading = stretch(road, along - reach, along + reach, (pen) => {
      for (let lane = 0; lane < BANK_LANES; lane++) {
        const [left, right] = [(2 * lane) / BANK_LANES - 1, (2 * lane + 2) / BANK_LANES - 1];
        const low = ((left + right) / 2) * bank * 1.1;
        const ink = low > 0 ? black(low) : white(-low);
        fill(pen, road.strip(along - reach, along + reach, left, right), ink);
      }
    });
    const rib = pieceAt(road.pose(along), half + 10, (pen) => {
      pen.scale(1, Math.sign(bank));
      pen.globalAlpha = Math.min(Math.abs(bank) * 2.5, 0.8);
      stroke(pen, line(-13, 18 - half, 0, 40 - half, 13, 18 - half), "#ffd23f", 6);
      stroke(pen, line(0, 56 - half, 0, half * 0.4), black(0.25), 2);
    });
    return [shading, rib];
  });
}

export function zone(road: Road, { start, end, name, speed_limit, pit }: ZoneDrawing): Piece[] {
  const upright = (along: number, paint: (pen: Pen) => void) =>
    pieceAt({ ...road.pose(along), angle: 0 }, 160, paint);
  const tint = road.strip(start, end, -1, 1);
  const gates = [start, end].map((along) => crossLine(road, along, "#ffd23f", 8));
  const sign = upright(start + 55, (pen) => {
    fill(pen, oval(0, 0, 36), "#e5484d");
    fill(pen, oval(0, 0, 28), "#fffaf0");
    write(pen, `${speed_limit}`, 0, 1, 26, "#22232e");
  });
  const label = upright(end - Math.min(160, (end - start) / 2), (pen) => {
    write(pen, (name || "Pit").toUpperCase(), 0, pit ? -14 : 0, 34, white(0.9));
    if (pit) write(pen, "stop for tyres and repairs", 0, 20, 20, white(0.9));
  });
  return [
    stretch(road, start, end, (pen) => fill(pen, tint, pit ? "#2b4fc288" : black(0.18))),
    ...gates,
    ...(speed_limit ? [sign] : []),
    ...(name || pit ? [label] : []),
  ];
}

export function crossLine(road: Road, along: number, ink: string, width: number): Piece {
  const half = road.halfWidthAt(along);
  return pieceAt(road.pose(along), half + 10, (pen) => {
    for (let y = 12 - half; y < half - 6; y += 24) fill(pen, slab(0, y, width, 15, 2), ink);
  });
}

export function barrier(points: [number, number][], thickness: number): Piece {
  const rail = line(...points.flat());
  return {
    box: boxAround(
      points.map(([x, y]) => ({ x, y })),
      thickness + 20,
    ),
    paint(pen) {
      at(pen, 6, 9, 0, () => stroke(pen, rail, black(0.3), thickness + 2));
      stroke(pen, rail, "#1f3f8f", thickness + 1);
      stroke(pen, rail, "#3e8ef7", thickness - 3);
      pen.setLineDash([34, 34]);
      stroke(pen, rail, "#fffaf0", thickness - 3, "butt");
      pen.setLineDash([]);
      at(pen, -1.5, -2, 0, () => stroke(pen, rail, white(0.45), 2.5));
    },
  };
}
