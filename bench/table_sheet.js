// Paints tables side by side with the page's own art, for table_sheet.py.

import fontFile from "../clients/web/node_modules/@fontsource-variable/fredoka/files/fredoka-latin-wght-normal.woff2";
import { partPiece, partShadow } from "../clients/web/src/draw/props/paintPart";
import { Scenery } from "../clients/web/src/draw/table/scenery";

const MARGIN = 60;
const font = new FontFace("Fredoka Variable", fontFile, { weight: "300 700" });
document.fonts.add(font);

function paintTable(drawing, width) {
  const scenery = new Scenery(drawing);
  const { left, top, right, bottom } = scenery.bounds;
  const box = {
    left: left - MARGIN,
    top: top - MARGIN,
    right: right + MARGIN,
    bottom: bottom + MARGIN,
  };
  const canvas = Object.assign(document.createElement("canvas"), { width, height: 0.7 * width });
  const scale = Math.min(width / (box.right - box.left), canvas.height / (box.bottom - box.top));
  const ctx = canvas.getContext("2d");
  ctx.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
  scenery.paint(ctx, box);
  for (const kind of ["bodies", "set_pieces", "item_boxes"])
    for (const part of drawing[kind])
      for (const piece of [partShadow, partPiece]) piece(part, kind).paint(ctx);
  return canvas;
}

window.addTable = async (caption, drawing, width) => {
  await font.load();
  const figure = document.createElement("div");
  figure.append(paintTable(drawing, width), caption);
  document.body.append(figure);
};
