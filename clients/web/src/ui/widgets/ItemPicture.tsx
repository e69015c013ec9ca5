import { useEffect, useRef } from "preact/hooks";
import { BodySprite } from "../../draw/bodies/bodySprite";

const RADIUS = 50;

/** An item, or the pea, as it looks on the table. */
export function ItemPicture({ item }: { item: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    ctx?.clearRect(0, 0, 2 * RADIUS, 2 * RADIUS);
    ctx?.drawImage(new BodySprite(item, RADIUS, null, "", 1).canvas, 0, 0, 2 * RADIUS, 2 * RADIUS);
  }, [item]);
  return <canvas ref={canvas} class="item-picture" width={2 * RADIUS} height={2 * RADIUS} />;
}
