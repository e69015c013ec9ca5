import { useLayoutEffect, useRef } from "preact/hooks";
import { carModelOf, paintCar, paintWheels } from "../../draw/cars/carModels";

interface Props {
  art: string;
  color: string;
  /** For a picture that fills much of the screen. */
  large?: boolean;
}

/** A car seen from above, for menus and lists. */
export function CarPicture({ art, color, large }: Props) {
  const resolution = large ? 16 : 5;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    if (!ctx) return;
    ctx.setTransform(resolution, 0, 0, resolution, ctx.canvas.width / 2, ctx.canvas.height / 2);
    ctx.clearRect(-26, -18, 52, 36);
    paintWheels(ctx, carModelOf(art), 0, 0);
    paintCar(ctx, carModelOf(art), color);
  }, [art, color, resolution]);
  return (
    <canvas class="car-picture" ref={canvas} width={52 * resolution} height={36 * resolution} />
  );
}
