import { useEffect, useRef } from "preact/hooks";
import type { Scenery } from "../../draw/scenery";
import { Stage } from "../../draw/stage";
import type { RacerInfo } from "../../net/protocol";
import type { Snapshot } from "../../net/wire";

const LONGEST_FRAME_SECONDS = 0.1;

interface Props {
  scenery: Scenery;
  racers: RacerInfo[];
  myRows: number[];
  /** Chooses the moment to draw in each frame. */
  momentAt(nowMs: number): Snapshot | undefined;
}

export function RaceCanvas({ scenery, racers, myRows, momentAt }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    let stage: Stage | undefined;
    let lastMs = performance.now();
    const resizes = new ResizeObserver(() => {
      stage = undefined;
    });
    const draw = (nowMs: number) => {
      frame = requestAnimationFrame(draw);
      const moment = momentAt(nowMs);
      if (moment?.racers.length === racers.length && canvas.clientHeight > 0) {
        stage ??= new Stage(canvas, scenery, racers, myRows);
        stage.draw(moment, Math.min(Math.max(nowMs - lastMs, 0) / 1000, LONGEST_FRAME_SECONDS));
      }
      lastMs = nowMs;
    };
    let frame = requestAnimationFrame(draw);
    resizes.observe(canvas);
    return () => {
      cancelAnimationFrame(frame);
      resizes.disconnect();
    };
  }, [scenery, racers, myRows, momentAt]);
  return <canvas class="race-canvas" ref={ref} />;
}
