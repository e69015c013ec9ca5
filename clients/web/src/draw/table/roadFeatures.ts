// What a route adds to its road: surfaces, banking, zones and barriers.

import { t } from "@lingui/core/macro";
import { boxAround } from "../../maths";
import type { Band, ZoneDrawing } from "../../net/protocol";
import { ownValue } from "../../ownValue";
import {
  black,
  type Context2D,
  drawAt,
  drawText,
  ellipse,
  fill,
  polyline,
  rect,
  stroke,
  white,
} from "../canvasHelpers";
import { paintedLabel } from "../paintedLabel";
import { fillArea, speckle, type Texture, texture } from "../textures";
import type { Road } from "./roadGeometry";
import { pieceAt, type SceneryPiece } from "./sceneryPlacement";

const BANK_LANES = 8;
const SOFT_END_LAYERS = 3;

const SURFACES: Record<string, Texture> = {
  kerb: texture(48, 48, (ctx) => {
    fillArea(ctx, "#fff6e3");
    for (const x of [-48, 0, 48]) stroke(ctx, polyline(x - 12, 60, x + 60, -12), "#e5484d", 17);
  }),
  wet: texture(200, 200, (ctx, random) => {
    fillArea(ctx, "#4aa8e8a0");
    for (let n = 0; n < 14; n++) {
      const [x, y, r] = [20 + random() * 160, 20 + random() * 160, 4 + random() * 13];
      stroke(ctx, ellipse(x, y, r), white(0.4), 1.6);
    }
  }),
  gravel: texture(160, 160, (ctx, random) => {
    fillArea(ctx, "#8d8378");
    for (let n = 0; n < 520; n++) {
      const [x, y, r] = [3 + random() * 154, 3 + random() * 154, 1.5 + random() * 2.6];
      fill(ctx, ellipse(x + 1, y + 1, r), black(0.3));
      fill(ctx, ellipse(x, y, r), ["#c9c0b3", "#a89d8f", "#e2dbcf", "#6f675f"][n % 4] as string);
    }
  }),
  wax: texture(90, 90, (ctx) => {
    fillArea(ctx, "#ffb83d8c");
    for (const x of [-90, 0, 90]) {
      stroke(ctx, polyline(x - 10, 100, x + 100, -10), white(0.3), 15);
      stroke(ctx, polyline(x + 16, 100, x + 126, -10), white(0.4), 3);
    }
  }),
  sand: texture(160, 160, (ctx, random) => {
    fillArea(ctx, "#f0cf86");
    speckle(ctx, random, 160, 2600, 2, [white(0.5), "#8a5a2050"]);
  }),
};

function pieceAlong(
  road: Road,
  from: number,
  to: number,
  paint: (ctx: Context2D) => void,
): SceneryPiece {
  const poses = road.distancesEvery(40, from, to).map((along) => road.pose(along));
  return { box: boxAround(poses, road.halfWidth + 40), paint };
}

export function surfacePiece(road: Road, { start, end, surface }: Band): SceneryPiece {
  const layers = Array.from({ length: SOFT_END_LAYERS }, (_, n) =>
    road.strip(start + (n - 1) * 9, end - (n - 1) * 9, -1, 1),
  );
  return pieceAlong(road, start, end, (ctx) => {
    for (const [n, layer] of layers.entries()) {
      ctx.globalAlpha = n === SOFT_END_LAYERS - 1 ? 1 : 0.3;
      fill(ctx, layer, ownValue(SURFACES, surface)?.(ctx) ?? black(0.2));
    }
  });
}

/** The grit beside a road with a verge. It fades out, as its drag goes on beyond it. */
export function vergePiece(road: Road): SceneryPiece {
  const layers = [62, 50, 38].map((width) => road.area(width));
  return {
    box: boxAround(road.points, road.halfWidth + 70),
    paint(ctx) {
      ctx.globalAlpha = 0.4;
      for (const layer of layers) fill(ctx, layer, (SURFACES.gravel as Texture)(ctx));
      ctx.globalAlpha = 1;
    },
  };
}

/** Tells drivers what to do about wax, before the first of it and then now and again. */
export function waxSigns(road: Road): SceneryPiece[] {
  const bands = road.drawing.surfaces.filter(({ surface }) => surface === "wax");
  return bands
    .filter((band, n) => band.start - (bands[n - 1]?.end ?? -Infinity) > 600)
    .map(({ start }) =>
      pieceAt({ ...road.pose(start - 70), angle: 0 }, 60, (ctx) => {
        fill(ctx, rect(0, 0, 92, 44, 12), "#1d2140b0");
        drawText(
          ctx,
          t({ message: "LIFT", comment: "A road sign: lift off the accelerator. One short word" }),
          0,
          2,
          32,
          "#ffd23f",
          80,
        );
      }),
    );
}

/** A bank is light along its high side and dark along its low, with ribs that point downhill. */
export function bankingPieces(road: Road): SceneryPiece[] {
  const gap = 70;
  return road.distancesEvery(gap).flatMap((along) => {
    const bank = road.bankAt(along);
    if (Math.abs(bank) < 0.02) return [];
    const half = road.halfWidthAt(along);
    const reach = (road.to - road.from) / Math.round((road.to - road.from) / gap) / 2;
    const shading = pieceAlong(road, along - reach, along + reach, (ctx) => {
      for (let lane = 0; lane < BANK_LANES; lane++) {
        const [left, right] = [(2 * lane) / BANK_LANES - 1, (2 * lane + 2) / BANK_LANES - 1];
        const low = ((left + right) / 2) * bank * 1.1;
        const style = low > 0 ? black(low) : white(-low);
        fill(ctx, road.strip(along - reach, along + reach, left, right), style);
      }
    });
    const rib = pieceAt(road.pose(along), half + 10, (ctx) => {
      ctx.scale(1, Math.sign(bank));
      ctx.globalAlpha = Math.min(Math.abs(bank) * 2.5, 0.8);
      stroke(ctx, polyline(-13, 18 - half, 0, 40 - half, 13, 18 - half), "#ffd23f", 6);
      stroke(ctx, polyline(0, 56 - half, 0, half * 0.4), black(0.25), 2);
    });
    return [shading, rib];
  });
}

export function zonePieces(
  road: Road,
  { start, end, name, speed_limit, pit: pitLane }: ZoneDrawing,
): SceneryPiece[] {
  const upright = (along: number, paint: (ctx: Context2D) => void) =>
    pieceAt({ ...road.pose(along), angle: 0 }, 160, paint);
  const tint = road.strip(start, end, -1, 1);
  const endLines = [start, end].map((along) => dashedCrossLine(road, along, "#ffd23f", 8));
  const sign = upright(start + 55, (ctx) => {
    fill(ctx, ellipse(0, 0, 36), "#e5484d");
    fill(ctx, ellipse(0, 0, 28), "#fffaf0");
    drawText(ctx, `${speed_limit}`, 0, 1, 26, "#22232e");
  });
  const label = upright(end - Math.min(160, (end - start) / 2), (ctx) => {
    drawText(
      ctx,
      paintedLabel(name.toUpperCase() || "PIT"),
      0,
      pitLane ? -14 : 0,
      34,
      white(0.9),
      280,
    );
    if (pitLane)
      drawText(
        ctx,
        t({ message: "stop for tyres and repairs", comment: "Painted in the pit lane" }),
        0,
        20,
        20,
        white(0.9),
        280,
      );
  });
  return [
    pieceAlong(road, start, end, (ctx) => fill(ctx, tint, pitLane ? "#2b4fc288" : black(0.18))),
    ...endLines,
    ...(speed_limit ? [sign] : []),
    ...(name || pitLane ? [label] : []),
  ];
}

export function dashedCrossLine(
  road: Road,
  along: number,
  style: string,
  width: number,
): SceneryPiece {
  const half = road.halfWidthAt(along);
  return pieceAt(road.pose(along), half + 10, (ctx) => {
    for (let y = 12 - half; y < half - 6; y += 24) fill(ctx, rect(0, y, width, 15, 2), style);
  });
}

export function barrierPiece(points: [number, number][], thickness: number): SceneryPiece {
  const rail = polyline(...points.flat());
  return {
    box: boxAround(
      points.map(([x, y]) => ({ x, y })),
      thickness + 20,
    ),
    paint(ctx) {
      drawAt(ctx, 6, 9, 0, () => stroke(ctx, rail, black(0.3), thickness + 2));
      stroke(ctx, rail, "#1f3f8f", thickness + 1);
      stroke(ctx, rail, "#3e8ef7", thickness - 3);
      ctx.setLineDash([34, 34]);
      stroke(ctx, rail, "#fffaf0", thickness - 3, "butt");
      ctx.setLineDash([]);
      drawAt(ctx, -1.5, -2, 0, () => stroke(ctx, rail, white(0.45), 2.5));
    },
  };
}
