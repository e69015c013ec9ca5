import { useLayoutEffect, useRef } from "preact/hooks";
import { bodyOf, paintBody, paintWheels } from "../draw/bodies";

const DETAIL = 5;

export function CarPicture({ art, color }: { art: string; color: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.setTransform(DETAIL, 0, 0, DETAIL, pen.canvas.width / 2, pen.canvas.height / 2);
    pen.clearRect(-26, -18, 52, 36);
    paintWheels(pen, bodyOf(art), 0, 0);
    paintBody(pen, bodyOf(art), color);
  }, [art, color]);
  return <canvas class="car-picture" ref={canvas} width={52 * DETAIL} height={36 * DETAIL} />;
}
