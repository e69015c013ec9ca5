import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { stickAngle } from "../../input/touch";
import type { Point } from "../../maths";

/** As shares of the ring's radius: where the stick begins to point, and how far its knob goes. */
const DEAD_ZONE = 0.2;
const KNOB_REACH = 0.62;

/** The thumb that has the stick, and where the ring's middle is under it and at rest. */
interface Grip {
  pointerId: number;
  centre: Point;
  home: Point;
  radius: number;
}

/**
 * A stick that points where the car should go. A thumb that lands beside the ring brings the ring
 * to itself, since a controller's driver is looking at the TV.
 */
export function ThumbStick() {
  const ring = useRef<HTMLDivElement>(null);
  const grip = useSignal<Grip | null>(null);
  const knob = useSignal<Point>({ x: 0, y: 0 });

  const move = ({ pointerId, clientX, clientY }: PointerEvent) => {
    if (grip.value?.pointerId !== pointerId) return;
    const { centre, radius } = grip.value;
    const [x, y] = [clientX - centre.x, clientY - centre.y];
    const reach = Math.hypot(x, y) / radius;
    const scale = Math.min(KNOB_REACH / reach, 1);
    knob.value = { x: x * scale, y: y * scale };
    stickAngle.value = reach > DEAD_ZONE ? Math.atan2(y, x) : null;
  };
  const take = (event: PointerEvent) => {
    if (grip.value || !ring.current) return;
    const { left, top, width } = ring.current.getBoundingClientRect();
    const radius = width / 2;
    const home = { x: left + radius, y: top + radius };
    const thumb = { x: event.clientX, y: event.clientY };
    const onRing = Math.hypot(thumb.x - home.x, thumb.y - home.y) <= radius;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    grip.value = { pointerId: event.pointerId, centre: onRing ? home : thumb, home, radius };
    move(event);
  };
  const letGo = ({ pointerId }: PointerEvent) => {
    if (grip.value?.pointerId !== pointerId) return;
    grip.value = stickAngle.value = null;
    knob.value = { x: 0, y: 0 };
  };

  const held = grip.value;
  const shifted = ({ x, y }: Point) => ({ transform: `translate(${x}px, ${y}px)` });
  return (
    <div
      class="stick-area"
      onPointerDown={take}
      onPointerMove={move}
      onPointerUp={letGo}
      onPointerCancel={letGo}
    >
      <div
        ref={ring}
        class={held ? "stick held" : "stick"}
        style={
          held ? shifted({ x: held.centre.x - held.home.x, y: held.centre.y - held.home.y }) : {}
        }
        role="img"
        aria-label={t({
          message: "Stick: point where the car should go",
          comment: "The on-screen joystick",
        })}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M10.5 3.5L12 2l1.5 1.5M20.5 10.5L22 12l-1.5 1.5M10.5 20.5L12 22l1.5-1.5M3.5 10.5L2 12l1.5 1.5" />
        </svg>
        <i style={shifted(knob.value)} />
      </div>
    </div>
  );
}
