import { countUpTo } from "../arrays";
import { lerp } from "../maths";
import { BODY_PHASES, BODY_PLACE_STEPS, type BodyInfo, NUMBERS_PER_CHANGE } from "../net/protocol";
import type { Body } from "../net/wireFormat";

type Keyframe = Body & { frame: number };

/** A replay's bodies at any frame. racing_core/race/recording/body_tape.py describes the changes. */
export class BodyTape {
  /** By body, in order. */
  private readonly keyframes: Keyframe[][];

  constructor(bodies: BodyInfo[], changes: number[]) {
    this.keyframes = bodies.map(() => []);
    let frame = 0;
    for (let at = 0; at < changes.length; at += NUMBERS_PER_CHANGE) {
      const [frames = 0, index = 0, dx = 0, dy = 0, phase = 0, placed = 0] = changes.slice(
        at,
        at + NUMBERS_PER_CHANGE,
      );
      frame += frames;
      const [keyframes, start] = [this.keyframes[index], bodies[index]];
      if (!keyframes || !start) continue;
      const before = keyframes[keyframes.length - 1] ?? { ...start, placings: 0 };
      keyframes.push({
        ...{ frame, index, vx: 0, vy: 0 },
        phase: BODY_PHASES[phase] ?? "resting",
        placings: before.placings + placed,
        x: before.x + dx / BODY_PLACE_STEPS,
        y: before.y + dy / BODY_PLACE_STEPS,
      });
    }
  }

  bodiesAt(frame: number): Body[] {
    return this.keyframes.flatMap((keyframes) => {
      const next = countUpTo(keyframes, (each) => each.frame, frame);
      const [a, b] = [keyframes[next - 1], keyframes[next]];
      if (!a || b?.placings !== a.placings) return a ?? [];
      const fraction = Math.max(1 - (b.frame - frame), 0);
      return { ...a, x: lerp(a.x, b.x, fraction), y: lerp(a.y, b.y, fraction) };
    });
  }
}
